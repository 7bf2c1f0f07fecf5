package dev.contend.ipc;

import java.io.IOException;

/** Why a channel closed, if the process at its other end was killed, or ended without closing it. */
public final class PeerDiedException extends IOException {
    private static final long serialVersionUID = 1;

    PeerDiedException(String message) {
        super(message);
    }
}
