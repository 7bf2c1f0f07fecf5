package dev.contend.cluster;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import jdk.net.ExtendedSocketOptions;

/** The connection between a fork and a node. One thread receives, and any may send. */
final class NodeSocket implements AutoCloseable {
    /** To connect, and again to answer the greeting. */
    static final Duration PATIENCE = Duration.ofSeconds(4);

    private static final int GREETING = 0x436e7464;
    private static final int SECONDS_BETWEEN_PROBES = 5;
    private static final int MOST_PROBES = 5;

    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;

    private NodeSocket(Socket socket, Socket secured) throws IOException {
        this.socket = socket;
        in = new DataInputStream(new BufferedInputStream(secured.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(secured.getOutputStream()));
    }

    static NodeSocket connect(InetSocketAddress node, Optional<Secret> secret) throws IOException {
        return connect(new Socket(Proxy.NO_PROXY), node, secret);
    }

    /** A {@link ConnectException} or a timeout means that the node was not reached. */
    static NodeSocket connect(Socket socket, InetSocketAddress node, Optional<Secret> secret) throws IOException {
        try {
            reach(socket, node);
            return greeted(socket, secret, true);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    /** The JDK reports an unreachable network with the same type as a connection that the node ended. */
    private static void reach(Socket socket, InetSocketAddress node) throws IOException {
        try {
            socket.connect(node, (int) PATIENCE.toMillis());
        } catch (SocketException e) {
            var unreached = new ConnectException(e.getMessage());
            unreached.initCause(e);
            throw unreached;
        }
    }

    static NodeSocket accept(Socket socket, Optional<Secret> secret) throws IOException {
        return greeted(socket, secret, false);
    }

    private static NodeSocket greeted(Socket socket, Optional<Secret> secret, boolean asClient) throws IOException {
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) PATIENCE.toMillis());
        keepAlive(socket);
        var nodeSocket =
                new NodeSocket(socket, secret.isPresent() ? secret.get().secure(socket, asClient) : socket);
        nodeSocket.out.writeInt(GREETING);
        nodeSocket.out.writeInt(WireTypes.FINGERPRINT);
        nodeSocket.flush();
        if (nodeSocket.in.readInt() != GREETING) {
            throw new IOException("no greeting");
        }
        if (nodeSocket.in.readInt() != WireTypes.FINGERPRINT) {
            throw new ProtocolException("another version");
        }
        socket.setSoTimeout(0);
        return nodeSocket;
    }

    /** The kernel answers these probes even for a stopped fork, so only a lost host ends the connection. */
    private static void keepAlive(Socket socket) throws IOException {
        socket.setKeepAlive(true);
        if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
            socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, SECONDS_BETWEEN_PROBES);
            socket.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, SECONDS_BETWEEN_PROBES);
            socket.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, MOST_PROBES);
        }
    }

    /** It leaves with the next {@link #flush}. */
    synchronized <T> void send(Class<T> type, T frame) throws IOException {
        byte[] bytes = RecordCodec.encode(type, frame);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    synchronized void flush() throws IOException {
        out.flush();
    }

    <T> T receive(Class<T> type) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > RecordCodec.MOST_BYTES) {
            throw new ProtocolException("an oversized frame");
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return RecordCodec.decode(type, ByteBuffer.wrap(bytes));
    }

    /** Closes the socket below TLS, which unlike the one above never waits for a blocked sender. */
    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException _) {
            // It is closed all the same.
        }
    }
}
