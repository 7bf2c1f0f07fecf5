package dev.contend.ipc;

import dev.contend.internal.Deadline;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * A TCP socket. Input that is unread when a process exits, or that comes afterwards, resets the connection and so drops
 * the process's own unsent output. So an end that closes discards its input until the peer says that no more will come.
 */
final class TcpWire extends SocketWire {
    /** Bounds one round of discarding, since the peer may not yet know that it should stop. */
    private static final int MOST_READS = 1024;

    private final SocketChannel socket;

    TcpWire(SocketChannel socket, ControlSocket controlSocket) throws IOException {
        super(socket.setOption(StandardSocketOptions.TCP_NODELAY, true), controlSocket);
        this.socket = socket;
    }

    /** The first round is the caller's, since {@code System.exit} waits for no thread. */
    @Override
    public void stopReading() {
        ByteBuffer scrap = ByteBuffer.allocate(1 << 16);
        if (!discardInto(scrap)) {
            PendingWrites.start(
                    "contend-ipc-close", () -> new LockPoller().await(() -> discardInto(scrap), Deadline.NEVER));
        }
    }

    /** Returns whether the input has ended. */
    private boolean discardInto(ByteBuffer scrap) {
        try {
            int bytes = 1;
            for (int reads = 0; reads < MOST_READS && bytes > 0; reads++) {
                bytes = socket.read(scrap.clear());
            }
            return bytes < 0;
        } catch (IOException _) {
            return true;
        }
    }

    @Override
    public void stopWriting() {
        try {
            socket.shutdownOutput();
        } catch (IOException _) {
            // The peer has gone, and waits for nothing.
        }
    }
}
