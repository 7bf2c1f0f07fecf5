package dev.contend.ipc;

import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** All that a channel's end has once the two have met. */
record Connection(Lifeline lifeline, Wire wire, Inbox inbox, Outbox outbox) {
    static Connection over(Wire wire, Lifeline lifeline, Transport transport) {
        return new Connection(lifeline, wire, new Inbox(wire, lifeline, transport), new Outbox(wire, lifeline));
    }

    /** Keeps watch until neither end has any more use for the wire, and then lets everything go. */
    void watch(BooleanSupplier closedHere) throws IOException {
        try (wire;
                lifeline) {
            lifeline.watch(() -> {
                boolean peerDone = lifeline.isPeerDone();
                if (peerDone) {
                    wire.stopWriting();
                }
                return inbox.end() != null || (peerDone && closedHere.getAsBoolean());
            });
        }
    }

    void close(@Nullable Throwable error) {
        // First, or a receiver could take the peer's answer to the farewell for a broken wire.
        inbox.stop();
        lifeline.sayFarewell(outbox.stop(), error);
        lifeline.lookAgain();
    }
}
