package dev.contend.channel;

import org.jspecify.annotations.Nullable;

/** A send on a closed channel, or a receive at its end. The cause is the error that it was closed with, if any. */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class ChannelClosedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    /** Takes the error that the channel was closed with, or null after an orderly close. */
    public ChannelClosedException(@Nullable Throwable error) {
        super(error == null ? "The channel is closed" : "The channel was closed with " + error, error);
    }
}
