package dev.contend.ipc;

import dev.contend.channel.ChannelClosedException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** How a channel closed: in order, or with an error. */
record CloseReason(@Nullable Throwable error) {
    static final CloseReason ORDERLY = new CloseReason(null);

    /** How a peer that is done has ended it. */
    static CloseReason of(ControlSocket.@Nullable CloseNotice closeNotice) {
        if (closeNotice == null) {
            return new CloseReason(new PeerDiedException("The peer died, or ended without closing the channel"));
        }
        return closeNotice.error() == null
                ? ORDERLY
                : new CloseReason(new IOException("The peer failed with " + closeNotice.error()));
    }

    ChannelClosedException exception() {
        return new ChannelClosedException(error);
    }
}
