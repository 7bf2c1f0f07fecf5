package dev.contend.cluster;

import dev.contend.cluster.GroupMember.MemberAddress;
import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Context;
import dev.contend.protocol.Node;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A node, which serves any number of forks, one after another or together. Each gets a group of its own. */
public final class NodeServer implements AutoCloseable {
    /** The groups listen on so many ports after the node's own, for which a firewall can be opened. */
    public static final int GROUP_PORTS = 63;

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);

    private final ServerSocket listener;
    private final boolean onAnyPort;
    private final Optional<Secret> secret;
    private final Map<String, Function<Context, Node>> algorithms;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();

    /**
     * Listens at once. With port 0 the node and its groups take any free ports.
     *
     * @param own the user's algorithms that it may run, beside the built-in ones
     * @throws IllegalArgumentException for an address that it must not listen on, or a message that cannot travel
     */
    public NodeServer(InetAddress address, int port, Optional<Secret> secret, List<? extends Algorithm> own)
            throws IOException {
        this(address, port, secret, builtInAnd(own));
    }

    NodeServer(InetAddress address, int port, Optional<Secret> secret, Map<String, Function<Context, Node>> algorithms)
            throws IOException {
        if (address.isAnyLocalAddress() || address.isMulticastAddress()) {
            throw new IllegalArgumentException("give the one address at which the other nodes reach this host.");
        }
        if (!address.isLoopbackAddress() && secret.isEmpty()) {
            throw new IllegalArgumentException("any address but loopback needs a shared secret. " + Secret.REMEDY);
        }
        this.secret = secret;
        this.algorithms = algorithms;
        onAnyPort = port == 0;
        listener = new ServerSocket(port, 0, address);
    }

    static Map<String, Function<Context, Node>> builtInAnd(List<? extends Algorithm> own) {
        var all = new HashMap<String, Function<Context, Node>>();
        Stream.<Algorithm[]>of(MutexAlgorithm.values(), ElectionAlgorithm.values(), DeadlockStrategy.values())
                .flatMap(Arrays::stream)
                .forEach(algorithm -> all.put(algorithm.id(), algorithm::newNode));
        own.forEach(algorithm -> all.put(OwnMessages.admit(algorithm), algorithm::newNode));
        return all;
    }

    /** As {@code --hosts} takes it. */
    public HostAddress host() {
        return HostAddress.of(address());
    }

    /** Returns only once the node is closed. */
    public void serve() throws InterruptedException {
        while (!listener.isClosed()) {
            try {
                Socket socket = listener.accept();
                connections.add(socket);
                Thread.ofVirtual().start(() -> attend(socket));
            } catch (IOException _) {
                // Out of file descriptors, say, until some silent connections have timed out.
                Thread.sleep(PAUSE_AFTER_FAILURE);
            }
        }
    }

    /** An unauthenticated client costs only a virtual thread. A session gets a platform thread, which wakes sooner. */
    private void attend(Socket socket) {
        try (socket) {
            NodeSocket nodeSocket = NodeSocket.accept(socket, secret);
            Thread.ofPlatform()
                    .name("contend-session")
                    .daemon()
                    .start(() -> new Session(this, nodeSocket).serve())
                    .join();
        } catch (IOException | InterruptedException _) {
            // Whoever it was is dropped.
        } finally {
            connections.remove(socket);
        }
    }

    InetSocketAddress address() {
        return (InetSocketAddress) listener.getLocalSocketAddress();
    }

    LowLatencyTcp newTransport() {
        int port = listener.getLocalPort();
        return onAnyPort
                ? new LowLatencyTcp(listener.getInetAddress(), 0, 0, secret)
                : new LowLatencyTcp(listener.getInetAddress(), port + 1, port + GROUP_PORTS, secret);
    }

    /** Any local user can command a node on loopback, and must not be able to aim it at other hosts. */
    void requireAllowed(MemberAddress peer) {
        InetAddress address = peer.socketAddress().getAddress();
        if (address.isLoopbackAddress() != listener.getInetAddress().isLoopbackAddress()) {
            throw new ClusterException("cannot join a cluster in which only some nodes listen on loopback: see --bind");
        }
    }

    Function<Context, Node> algorithm(String id) {
        Function<Context, Node> algorithm = algorithms.get(id);
        if (algorithm == null) {
            throw new ClusterException(
                    "runs only the built-in algorithms and those of its own --impl, and lacks this one or has other messages for it");
        }
        return algorithm;
    }

    /** Also ends the sessions. */
    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket connection : connections) {
            connection.close();
        }
    }
}
