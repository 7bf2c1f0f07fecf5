package dev.contend.cluster;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * A fork's connections to its nodes, whose replies come in one queue. Every wait here has a limit, and a failure is a
 * {@link ClusterException} that names the node. One thread uses it.
 */
final class NodeConnections implements AutoCloseable {
    record Received(int node, NodeReply reply) {}

    private static final long POLL_NANOS = Duration.ofMillis(100).toNanos();

    private final List<HostAddress> hosts = new ArrayList<>();
    private final List<NodeSocket> wires = new ArrayList<>();
    private final BlockingQueue<Received> replies = new LinkedBlockingQueue<>();
    private final SortedSet<Integer> present = new TreeSet<>();
    private final long[] lastHeard = new long[JGroupsCluster.MOST_NODES + 1];
    private final BitSet pinged = new BitSet();
    private final long silenceNanos;

    /** The clock for silence. No poll adds more than it may take, so a stopped fork does not wake up to a timeout. */
    private long waited;

    /** After {@code silence} a node is pinged, and it gets as long again to answer. */
    NodeConnections(Duration silence) {
        silenceNanos = silence.toNanos();
    }

    /** Connects to the next node. */
    void add(HostAddress host, Optional<Secret> secret) {
        hosts.add(host);
        int node = hosts.size();
        InetSocketAddress address = host.resolve();
        if (address.isUnresolved()) {
            throw failure(node, "cannot be reached: its name is unknown");
        }
        if (secret.isEmpty() && !address.getAddress().isLoopbackAddress()) {
            throw failure(node, "is not on loopback, and so needs a shared secret. " + Secret.REMEDY);
        }
        try {
            NodeSocket nodeSocket = NodeSocket.connect(address, secret);
            wires.add(nodeSocket);
            present.add(node);
            Thread.ofPlatform().name("contend-node-" + node).daemon().start(() -> listen(node, nodeSocket));
        } catch (IOException e) {
            throw failure(node, describe(e));
        }
    }

    private static String describe(IOException e) {
        return switch (e) {
            case ConnectException _ -> "cannot be reached: " + e.getMessage() + ". Is 'contend node' running there?";
            case SocketTimeoutException _ ->
                "cannot be reached: no answer in " + NodeSocket.PATIENCE.toSeconds() + " s";
            case ProtocolException _ -> "runs another version of Contend";
            default -> "refused the connection: it is no node, or the two sides do not have the same secret";
        };
    }

    private void listen(int node, NodeSocket nodeSocket) {
        try {
            while (true) {
                replies.add(new Received(node, nodeSocket.receive(NodeReply.class)));
            }
        } catch (IOException _) {
            replies.add(new Received(node, new NodeReply.Failed("has died, or its connection was lost")));
        }
    }

    int size() {
        return hosts.size();
    }

    /** All that have not been dismissed. */
    SortedSet<Integer> present() {
        return Collections.unmodifiableSortedSet(present);
    }

    /** Ends the connection, and expects nothing more from the node. */
    void dismiss(int node) {
        present.remove(node);
        wires.get(node - 1).close();
    }

    /** It leaves at the next wait. */
    void send(int node, NodeRequest request) {
        try {
            wires.get(node - 1).send(NodeRequest.class, request);
        } catch (IOException _) {
            // The listener finds out too, and may first read why.
        }
    }

    void sendToAll(NodeRequest request) {
        present.forEach(node -> send(node, request));
    }

    private void flush() {
        for (int node : present) {
            try {
                wires.get(node - 1).flush();
            } catch (IOException _) {
                // As in send.
            }
        }
    }

    /** The next reply, if one comes soon and within that time. */
    Optional<Received> poll(long nanos) throws InterruptedException {
        watchTheSilent();
        flush();
        long began = System.nanoTime();
        Received next = replies.poll(Math.min(nanos, POLL_NANOS), TimeUnit.NANOSECONDS);
        waited += Math.min(System.nanoTime() - began, POLL_NANOS);
        if (next == null || !present.contains(next.node())) {
            return Optional.empty();
        }
        if (next.reply() instanceof NodeReply.Failed(String reason)) {
            throw failure(next.node(), reason);
        }
        lastHeard[next.node()] = waited;
        pinged.clear(next.node());
        return next.reply() instanceof NodeReply.Pong ? Optional.empty() : Optional.of(next);
    }

    private void watchTheSilent() {
        for (int node : present) {
            long silent = waited - lastHeard[node];
            if (silent > 2 * silenceNanos) {
                throw failure(node, "stopped answering");
            } else if (silent > silenceNanos && !pinged.get(node)) {
                pinged.set(node);
                send(node, new NodeRequest.Ping());
            }
        }
    }

    /** The next reply. Empty if none came by the time that a silent node would have been named. */
    Optional<Received> await() throws InterruptedException {
        long limit = waited + 2 * (silenceNanos + POLL_NANOS);
        Optional<Received> next = Optional.empty();
        while (next.isEmpty() && waited < limit) {
            next = poll(POLL_NANOS);
        }
        return next;
    }

    /** Waits for one reply of that type from each of the nodes, and passes over all others. */
    <T extends NodeReply> SortedMap<Integer, T> collect(Class<T> type, Collection<Integer> nodes, String lateness)
            throws InterruptedException {
        var collected = new TreeMap<Integer, T>();
        while (collected.size() < nodes.size()) {
            Received next = await().orElseThrow(() ->
                    new ClusterException(names(nodes.stream()
                                    .filter(node -> !collected.containsKey(node))
                                    .toList()) + " " + lateness));
            if (type.isInstance(next.reply())) {
                collected.put(next.node(), type.cast(next.reply()));
            }
        }
        return collected;
    }

    ClusterException failure(int node, String predicate) {
        return new ClusterException(name(node) + " " + predicate);
    }

    /** The harness knows this form, and keeps what is in the brackets out of {@code run.json}. */
    String name(int node) {
        return "node " + node + " (" + hosts.get(node - 1).text() + ")";
    }

    private String names(Collection<Integer> nodes) {
        return nodes.stream().map(this::name).collect(Collectors.joining(" and "));
    }

    @Override
    public void close() {
        wires.forEach(NodeSocket::close);
    }
}
