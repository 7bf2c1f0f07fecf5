package dev.contend.ipc;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;

/**
 * Sets up a wire by talking over the control socket, which only the user's own processes can reach. Each side waits only for
 * what the other has announced there, so it notices a death at any step.
 */
final class Handshake {
    private static final int OPENER = 0;
    private static final int JOINER = 1;
    private static final int READY = 1;
    private static final List<Transport> TRANSPORTS = List.of(Transport.values());

    /** For a connection that the peer says it has made. */
    private static final int ACCEPT_MILLIS = 10_000;

    /** As much as the system allows, up to this, since what does not fit is lost. */
    private static final int DATAGRAM_BUFFER_BYTES = 4 << 20;

    private final SocketChannel talk;
    private final ControlSocket controlSocket;
    private final Path address;
    private final List<Closeable> made = new ArrayList<>();

    Handshake(SocketChannel talk, WakeupSignal signal, Path address) throws IOException {
        this.talk = talk;
        try {
            this.controlSocket = keep(new ControlSocket(talk, signal));
        } catch (IOException e) {
            talk.close();
            throw e;
        }
        this.address = address;
    }

    static ServerSocketChannel listen(Path socket) throws IOException {
        var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            server.bind(UnixDomainSocketAddress.of(socket));
            Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-------"));
            return server;
        } catch (IOException e) {
            server.close();
            throw new IOException("Cannot listen at " + socket + ": " + e.getMessage(), e);
        }
    }

    /** The opener's side. It is complete with {@link #confirm}. */
    IpcConnection offer(Transport transport) throws IOException, InterruptedException {
        say(TRANSPORTS.indexOf(transport));
        return IpcConnection.over(wire(transport, OPENER), controlSocket, transport);
    }

    void confirm() throws IOException {
        say(READY);
        controlSocket.begin();
    }

    Transport hearTransport() throws IOException {
        return TRANSPORTS.get(hear());
    }

    /** The joiner's side. */
    IpcConnection accept(Transport transport) throws IOException, InterruptedException {
        Wire wire = wire(transport, JOINER);
        hear();
        controlSocket.begin();
        return IpcConnection.over(wire, controlSocket, transport);
    }

    /** Closes what a handshake that failed has made. */
    void undo() {
        made.forEach(Io::closeQuietly);
    }

    private Wire wire(Transport transport, int side) throws IOException, InterruptedException {
        return switch (transport) {
            case UNIX_SOCKET -> new SocketWire(unix(side), controlSocket);
            case TCP -> new TcpWire(side == OPENER ? acceptTcp() : connectTcp(), controlSocket);
            case UDP -> udp(side);
            case SHARED_MEMORY -> rings(side);
            case PIPE -> pipes(side);
        };
    }

    private SocketChannel unix(int side) throws IOException {
        Path socket = SharedFile.companion(address, "data");
        if (side == JOINER) {
            hear();
            SocketChannel data = keep(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
            say(READY);
            return data;
        }
        try (ServerSocketChannel server = listen(socket)) {
            meet();
            return keep(server.accept());
        }
    }

    /** The joiner owns its port from before the opener listens, so a connection from any other is another process's. */
    private SocketChannel acceptTcp() throws IOException {
        SocketAddress joiner = loopback(hear());
        try (var server = ServerSocketChannel.open().bind(loopback(0))) {
            say(port(server));
            hear();
            server.socket().setSoTimeout(ACCEPT_MILLIS);
            while (true) {
                SocketChannel caller = keep(server.socket().accept().getChannel());
                if (joiner.equals(caller.getRemoteAddress())) {
                    return caller;
                }
                caller.close();
            }
        }
    }

    private SocketChannel connectTcp() throws IOException {
        SocketChannel socket = keep(SocketChannel.open()).bind(loopback(0));
        say(port(socket));
        socket.connect(loopback(hear()));
        say(READY);
        return socket;
    }

    private Wire udp(int side) throws IOException {
        DatagramChannel socket = keep(DatagramChannel.open())
                .setOption(StandardSocketOptions.SO_RCVBUF, DATAGRAM_BUFFER_BYTES)
                .bind(loopback(0));
        say(port(socket));
        socket.connect(loopback(hear()));
        ByteBuffer secret;
        if (side == OPENER) {
            byte[] random = new byte[DatagramWire.SECRET_BYTES];
            new SecureRandom().nextBytes(random);
            secret = ByteBuffer.wrap(random);
            talk.write(secret.duplicate());
            // Connecting discards what has arrived, so nothing may be sent before the joiner has done so.
            hear();
        } else {
            secret = hear(DatagramWire.SECRET_BYTES);
            say(READY);
        }
        return new DatagramWire(socket, secret, controlSocket);
    }

    private Wire rings(int side) throws IOException {
        ByteBuffer memory = memory(side, CountedWire.BYTES + 2 * SharedMemoryRing.BYTES);
        List<CountedWire.Lane> lanes = List.of(
                new SharedMemoryRing(memory.slice(CountedWire.BYTES, SharedMemoryRing.BYTES)),
                new SharedMemoryRing(memory.slice(CountedWire.BYTES + SharedMemoryRing.BYTES, SharedMemoryRing.BYTES)));
        return new CountedWire(memory, lanes, side, controlSocket);
    }

    private Wire pipes(int side) throws IOException, InterruptedException {
        Path down = SharedFile.companion(address, "down");
        Path up = SharedFile.companion(address, "up");
        if (side == OPENER) {
            NamedPipe.create(down, up);
        }
        ByteBuffer counts = memory(side, CountedWire.BYTES);
        List<NamedPipe> lanes = List.of(keep(new NamedPipe(down)), keep(new NamedPipe(up)));
        lanes.get(side).measure();
        meet();
        return new CountedWire(counts, List.copyOf(lanes), side, controlSocket);
    }

    private ByteBuffer memory(int side, int bytes) throws IOException {
        Path path = SharedFile.companion(address, "memory");
        if (side == OPENER) {
            try (var file = FileChannel.open(IpcDirectory.createFile(path), StandardOpenOption.WRITE)) {
                Io.fillWithZeros(file, bytes);
            }
        }
        meet();
        try (var file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer memory = file.map(FileChannel.MapMode.READ_WRITE, 0, bytes);
            meet();
            return memory;
        }
    }

    private <C extends Closeable> C keep(C resource) {
        made.add(resource);
        return resource;
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    private static int port(NetworkChannel socket) throws IOException {
        return ((InetSocketAddress) socket.getLocalAddress()).getPort();
    }

    /** Says that this side is ready, and waits until the other is. */
    private void meet() throws IOException {
        say(READY);
        hear();
    }

    void say(int number) throws IOException {
        try {
            talk.write(ByteBuffer.allocate(Integer.BYTES).putInt(0, number));
        } catch (IOException e) {
            throw gone(e);
        }
    }

    int hear() throws IOException {
        return hear(Integer.BYTES).getInt();
    }

    ByteBuffer hear(int bytes) throws IOException {
        ByteBuffer heard = ByteBuffer.allocate(bytes);
        try {
            while (heard.hasRemaining()) {
                if (talk.read(heard) < 0) {
                    throw new EOFException();
                }
            }
        } catch (IOException e) {
            throw gone(e);
        }
        return heard.flip();
    }

    private static IOException gone(IOException cause) {
        var gone = new PeerDiedException("The peer went away while the channel was being joined");
        gone.initCause(cause);
        return gone;
    }
}
