package dev.contend.ipc;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;

/** A Unix or TCP stream socket. It is in non-blocking mode, where an interrupt does not close it. */
class SocketWire implements Wire {
    private final SocketChannel socket;
    private final ControlSocket controlSocket;
    private final SelectionKey key;

    /** A socket that has ended is always ready, so it must not be watched. */
    private volatile boolean ended;

    SocketWire(SocketChannel socket, ControlSocket controlSocket) throws IOException {
        this.socket = socket;
        this.controlSocket = controlSocket;
        this.key = controlSocket.register(socket);
    }

    @Override
    public int read(ByteBuffer into) {
        if (!ended) {
            try {
                int bytes = socket.read(into);
                if (bytes >= 0) {
                    return bytes;
                }
            } catch (IOException _) {
                // A reset comes after the last byte, like an ordinary end.
            }
            ended = true;
            controlSocket.wireBroke();
        }
        return controlSocket.isPeerGone() ? -1 : 0;
    }

    @Override
    public int write(ByteBuffer from) {
        try {
            return socket.write(from);
        } catch (IOException _) {
            controlSocket.wireBroke();
            return 0;
        }
    }

    @Override
    public void ringOnInput() {
        if (!ended) {
            controlSocket.ringOn(key, SelectionKey.OP_READ);
        }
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
