package dev.contend.ipc;

import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** All that a channel's end has once the two have met. */
record IpcConnection(ControlSocket controlSocket, Wire wire, FrameReader reader, FrameWriter writer) {
    static IpcConnection over(Wire wire, ControlSocket controlSocket, Transport transport) {
        return new IpcConnection(
                controlSocket,
                wire,
                new FrameReader(wire, controlSocket, transport),
                new FrameWriter(wire, controlSocket));
    }

    /** Keeps watch until neither end has any more use for the wire, and then lets everything go. */
    void watch(BooleanSupplier closedHere) throws IOException {
        try (wire;
                controlSocket) {
            controlSocket.watch(() -> {
                boolean peerDone = controlSocket.isPeerDone();
                if (peerDone) {
                    wire.stopWriting();
                }
                return reader.end() != null || (peerDone && closedHere.getAsBoolean());
            });
        }
    }

    void close(@Nullable Throwable error) {
        // First, or a receiver could take the peer's answer to the close notice for a broken wire.
        reader.stop();
        controlSocket.sayCloseNotice(writer.stop(), error);
        controlSocket.lookAgain();
    }
}
