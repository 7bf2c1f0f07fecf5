package dev.contend.suites.ipc;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** TCP at its best: no Nagle, direct buffers, one write for each message, and no frames, since the size is known. */
final class JdkTcpPort implements Port, Closeable {
    /** Far longer than a round trip, and short enough to leave the next fork's turn alone. */
    private static final long SPIN_NANOS = 200_000;

    private static final int READ_AHEAD_BYTES = 1 << 17;

    private final SocketChannel socket;
    private final Selector selector = Selector.open();
    private final int bytes;
    private final ByteBuffer out;
    private final ByteBuffer in;

    JdkTcpPort(SocketChannel socket, int bytes, boolean spinning) throws IOException {
        this.socket = socket;
        this.bytes = bytes;
        socket.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(!spinning);
        out = ByteBuffer.allocateDirect(bytes);
        in = ByteBuffer.allocateDirect(bytes + READ_AHEAD_BYTES).flip();
    }

    @Override
    public void send(byte[] message) throws IOException {
        out.clear().put(message).flip();
        long began = System.nanoTime();
        while (out.hasRemaining()) {
            if (socket.write(out) == 0) {
                sleepIfLate(began, SelectionKey.OP_WRITE);
            }
        }
    }

    @Override
    public byte[] receive() throws IOException {
        if (in.remaining() < bytes) {
            in.compact();
            long began = System.nanoTime();
            while (in.position() < bytes) {
                int read = socket.read(in);
                if (read < 0) {
                    return new byte[0];
                } else if (read == 0) {
                    sleepIfLate(began, SelectionKey.OP_READ);
                }
            }
            in.flip();
        }
        byte[] message = new byte[bytes];
        in.get(message);
        return message;
    }

    private void sleepIfLate(long began, int operation) throws IOException {
        if (System.nanoTime() - began > SPIN_NANOS) {
            // Only for this wait, since a registered socket makes every arrival dearer.
            SelectionKey key = socket.register(selector, operation);
            selector.select();
            key.cancel();
            selector.selectNow();
        }
    }

    @Override
    public void close() throws IOException {
        try (socket) {
            selector.close();
        }
    }
}
