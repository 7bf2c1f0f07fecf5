package dev.contend.ipc;

import java.io.IOException;
import java.net.PortUnreachableException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;

/**
 * A connected UDP socket, with a datagram for each frame. The kernel admits only the peer's port. Another process could take
 * that port when the peer has gone, so each datagram also starts with a secret.
 */
final class DatagramWire implements Wire {
    static final int SECRET_BYTES = 16;

    private final DatagramChannel socket;
    private final ControlSocket controlSocket;
    private final SelectionKey key;
    private final ByteBuffer secret;
    private final ByteBuffer stamp;
    private final ByteBuffer claimed = ByteBuffer.allocateDirect(SECRET_BYTES);

    DatagramWire(DatagramChannel socket, ByteBuffer secret, ControlSocket controlSocket) throws IOException {
        this.socket = socket;
        this.controlSocket = controlSocket;
        this.key = controlSocket.register(socket);
        this.secret = secret;
        this.stamp = ByteBuffer.allocateDirect(SECRET_BYTES).put(secret.duplicate());
    }

    @Override
    public int read(ByteBuffer into) {
        boolean gone = controlSocket.isPeerGone();
        int start = into.position();
        while (true) {
            try {
                if (socket.read(new ByteBuffer[] {claimed.clear(), into.position(start)}) == 0) {
                    return gone ? -1 : 0;
                }
                if (claimed.flip().equals(secret)) {
                    return into.position() - start;
                }
            } catch (PortUnreachableException _) {
                // That concerns an earlier write, and datagrams may be waiting behind it.
            } catch (IOException _) {
                controlSocket.wireBroke();
                return gone ? -1 : 0;
            }
        }
    }

    @Override
    public int write(ByteBuffer from) {
        int bytes = from.remaining();
        try {
            return socket.write(new ByteBuffer[] {stamp.clear(), from}) == 0 ? 0 : bytes;
        } catch (IOException _) {
            // Lost like any other, which the receiver will count.
            from.position(from.limit());
            return bytes;
        }
    }

    @Override
    public void ringOnInput() {
        controlSocket.ringOn(key, SelectionKey.OP_READ);
    }

    @Override
    public void ringOnRoom() {
        controlSocket.ringOn(key, SelectionKey.OP_WRITE);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
