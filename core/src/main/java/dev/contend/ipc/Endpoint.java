package dev.contend.ipc;

import dev.contend.internal.Waiter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The life of one end of a channel: waiting for the other, connected, closed. Its files last only until the two meet. */
final class Endpoint {
    private static final String CONTROL_SOCKET = "line";

    /** The ends in this JVM that nobody has joined yet, by address. */
    private static final Map<String, Endpoint> UNJOINED = new ConcurrentHashMap<>();

    private final Path address;
    private final Transport transport;
    private final WakeupSignal signal;

    /** What to close if this end is closed before it is connected. */
    private Closeable abandon = () -> {};

    private volatile @Nullable IpcConnection connection;
    private volatile @Nullable CloseReason closedHere;

    private Endpoint(Path address, Transport transport, WakeupSignal signal) {
        this.address = address;
        this.transport = transport;
        this.signal = signal;
    }

    static Endpoint open(Transport transport) {
        // The process id keeps apart two JVMs whose generators were seeded at the same instant.
        String name = ProcessHandle.current().pid() + "-"
                + Long.toString(ThreadLocalRandom.current().nextLong() >>> 16, Character.MAX_RADIX);
        SharedFile file = SharedFile.open(name, "channel", 0, 0);
        ServerSocketChannel server;
        try {
            server = Handshake.listen(SharedFile.companion(file.path(), CONTROL_SOCKET));
        } catch (IOException e) {
            file.close();
            throw Io.unchecked(e);
        }
        var end = new Endpoint(file.path(), transport, new WakeupSignal());
        end.abandon = () -> {
            try (server) {
                file.close();
            }
        };
        UNJOINED.put(end.address(), end);
        end.start(() -> end.admit(server, file));
        return end;
    }

    private IpcConnection admit(ServerSocketChannel server, SharedFile file) throws IOException, InterruptedException {
        SocketChannel talk = server.accept();
        synchronized (this) {
            if (closedHere != null) {
                talk.close();
                throw new ClosedChannelException();
            }
            // The handshake makes more files, so from here on it is for this thread to delete them.
            abandon = talk;
        }
        Handshake handshake = null;
        try {
            IpcConnection offered;
            try {
                server.close();
                handshake = new Handshake(talk, signal, address);
                offered = handshake.offer(transport);
            } finally {
                file.close();
            }
            synchronized (this) {
                // If this end was closed meanwhile, so was the socket, and this throws.
                handshake.confirm();
                connection = offered;
            }
            UNJOINED.remove(address());
            signal.ring();
            return offered;
        } finally {
            if (handshake != null && connection == null) {
                handshake.undo();
            }
        }
    }

    static Endpoint join(String address) throws InterruptedException {
        Waiter.checkInterrupt();
        Path path = Path.of(Objects.requireNonNull(address, "The address is null"));
        try {
            if (!IpcDirectory.path().equals(path.getParent()) || !address.endsWith(".channel")) {
                throw new IllegalArgumentException(
                        "\"" + address + "\" is not the address of a channel in " + IpcDirectory.path());
            }
            Endpoint end = connect(path);
            end.start(() -> Objects.requireNonNull(end.connection));
            return end;
        } catch (IOException e) {
            Waiter.checkInterrupt();
            SharedFile.sweep();
            throw new UncheckedIOException(
                    "Cannot join " + address + ": it is closed or has been joined, or its process has ended", e);
        }
    }

    private static Endpoint connect(Path address) throws IOException, InterruptedException {
        var signal = new WakeupSignal();
        var handshake = new Handshake(
                SocketChannel.open(UnixDomainSocketAddress.of(SharedFile.companion(address, CONTROL_SOCKET))),
                signal,
                address);
        try {
            var end = new Endpoint(address, handshake.hearTransport(), signal);
            end.connection = handshake.accept(end.transport);
            return end;
        } catch (IOException | InterruptedException | RuntimeException e) {
            handshake.undo();
            throw e;
        }
    }

    private interface Connecting {
        IpcConnection connect() throws IOException, InterruptedException;
    }

    private void start(Connecting connecting) {
        Io.daemon("contend-ipc-channel", () -> {
            try {
                connecting.connect().watch(() -> closedHere != null);
            } catch (Throwable e) {
                close(new CloseReason(e));
            }
        });
    }

    /** Closes the end with this address, if it is in this JVM and still waits for its peer. */
    static void giveUpOn(String address, String reason) {
        Endpoint end = UNJOINED.get(address);
        if (end != null) {
            synchronized (end) {
                if (end.connection == null) {
                    end.close(new CloseReason(new PeerDiedException(reason)));
                }
            }
        }
    }

    synchronized void close(CloseReason ending) {
        if (closedHere == null) {
            closedHere = ending;
            UNJOINED.remove(address());
            if (connection != null) {
                connection.close(ending.error());
            } else {
                Io.closeQuietly(abandon);
            }
            signal.ring();
        }
    }

    String address() {
        return address.toString();
    }

    Transport transport() {
        return transport;
    }

    WakeupSignal signal() {
        return signal;
    }

    /** Null until the peer has joined. */
    @Nullable
    IpcConnection connection() {
        IpcConnection joined = connection;
        if (joined != null) {
            return joined;
        }
        // The peer's join may have returned a moment before the field is set.
        synchronized (this) {
            return connection;
        }
    }

    void ifConnected(Consumer<Wire> action) {
        IpcConnection joined = connection();
        if (joined != null) {
            action.accept(joined.wire());
        }
    }

    @Nullable
    CloseReason closedHere() {
        return closedHere;
    }

    /** Why sends are refused, if they are. */
    @Nullable
    CloseReason refusal() {
        IpcConnection joined = connection;
        CloseReason here = closedHere;
        return here == null && joined != null && joined.controlSocket().isPeerDone()
                ? CloseReason.of(joined.controlSocket().closeNotice())
                : here;
    }
}
