package dev.contend.ipc;

import dev.contend.channel.ChannelClosedException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** How a channel closed: in order, or with an error. */
record Ending(@Nullable Throwable error) {
    static final Ending ORDERLY = new Ending(null);

    /** How a peer that is done has ended it. */
    static Ending of(Lifeline.@Nullable Farewell farewell) {
        if (farewell == null) {
            return new Ending(new PeerDiedException("The peer died, or ended without closing the channel"));
        }
        return farewell.error() == null
                ? ORDERLY
                : new Ending(new IOException("The peer failed with " + farewell.error()));
    }

    ChannelClosedException exception() {
        return new ChannelClosedException(error);
    }
}
