package dev.contend.network;

import dev.contend.internal.Interrupts;
import dev.contend.process.Execution;
import dev.contend.process.Fork;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.protocol.mutex.MutexNode;
import dev.contend.simulation.NodeIds;
import dev.contend.simulation.user.UserAlgorithm;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;

/**
 * Nodes in one JVM that share named locks by sending each other messages. Each node is a process with a mailbox. Links
 * are FIFO, and neither messages nor nodes are lost. Any thread may use a cluster.
 */
public final class Cluster implements AutoCloseable {
    /** How the nodes agree on who holds a lock. Later releases may add constants. */
    public enum Algorithm {
        /** Ask the coordinator, which is the last node, and tell it on leaving. */
        CENTRAL,
        /** Ask all. Whoever is inside, or asked earlier, defers its reply. */
        RICART_AGRAWALA,
        /** One token goes round, even if nobody wants it. */
        TOKEN_RING,
        /** Every node keeps a copy of the queue. */
        LAMPORT,
        /** Collect the votes of one's row and column in a grid. */
        MAEKAWA,
        /** Broadcast a numbered request. The token carries the queue. */
        SUZUKI_KASAMI,
        /** Requests travel along a binary tree to the token. */
        RAYMOND,
        /** A request turns the pointers on its path towards the requester. */
        NAIMI_TREHEL;

        MutexAlgorithm protocol() {
            return MutexAlgorithm.valueOf(name());
        }
    }

    private final List<ClusterNode> sites = new ArrayList<>();
    private final dev.contend.protocol.Algorithm algorithm;
    private final Map<String, Entry> sections = new HashMap<>();
    private final ReferenceQueue<NamedSection> unused = new ReferenceQueue<>();
    private final Set<NodeLock> engaged = ConcurrentHashMap.newKeySet();
    private final Fork processes;
    private boolean closed;

    private static final class Entry extends WeakReference<NamedSection> {
        final String name;

        Entry(String name, NamedSection section, ReferenceQueue<NamedSection> unused) {
            super(section, unused);
            this.name = name;
        }
    }

    private Cluster(Execution execution, dev.contend.protocol.Algorithm algorithm, int nodes) {
        Objects.requireNonNull(execution, "The execution is null");
        NodeIds.requireEnough(algorithm, nodes);
        this.algorithm = algorithm;
        for (int id = 1; id <= nodes; id++) {
            sites.add(new ClusterNode(id));
        }
        processes = Fork.replicate(execution, nodes, pid -> {
            try {
                sites.get(pid).mailbox.serve();
            } finally {
                // If a node fails, nobody is left waiting for it.
                shutDown();
            }
        });
    }

    /** Like {@link #start(Execution, Algorithm, int)}, on virtual threads. */
    public static Cluster start(Algorithm algorithm, int nodes) {
        return start(Execution.VIRTUAL_THREADS, algorithm, nodes);
    }

    /**
     * Starts nodes with the ids 1 to {@code nodes}.
     *
     * @throws IllegalArgumentException if they are too few for the algorithm
     */
    public static Cluster start(Execution execution, Algorithm algorithm, int nodes) {
        return new Cluster(
                execution,
                Objects.requireNonNull(algorithm, "The algorithm is null").protocol(),
                nodes);
    }

    /** Like {@link #start(Execution, Class, int)}, on virtual threads. */
    public static Cluster start(Class<?> own, int nodes) {
        return start(Execution.VIRTUAL_THREADS, own, nodes);
    }

    /**
     * Starts nodes that run a mutex or a scheduling policy of your own, as {@link UserAlgorithm} describes. If a node throws,
     * the cluster closes, and {@link #close} throws the same.
     *
     * @throws IllegalArgumentException if the class is neither, or the nodes are too few
     */
    public static Cluster start(Execution execution, Class<?> own, int nodes) {
        UserAlgorithm algorithm = UserAlgorithm.of(own);
        if (!MutexNode.class.isAssignableFrom(algorithm.nodeType())) {
            throw new IllegalArgumentException(algorithm.id() + " is an election, and a cluster needs a mutex");
        }
        return new Cluster(execution, algorithm, nodes);
    }

    /**
     * A node's lock of this name, the same object each time. Of all threads at all nodes, one at a time holds a name. A
     * name that nobody holds or wants, and whose locks nobody refers to, is forgotten when memory is next collected. With
     * {@link Algorithm#TOKEN_RING} its token goes round until then.
     *
     * <p>The lock is reentrant, serves its node's threads in order, and has no conditions. An attempt that is interrupted
     * or times out leaves its request to the node's next thread, or else the node leaves as soon as it gets in. A node
     * cannot know without asking whether a name is free, so {@link Lock#tryLock()}, like a timeout of zero, waits up to 100
     * ms for the answer.
     *
     * @throws IllegalArgumentException if there is no such node
     * @throws IllegalStateException if the cluster is closed
     */
    public synchronized Lock lock(int node, String name) {
        Objects.requireNonNull(name, "The name is null");
        NodeIds.requireKnown(node, sites.size());
        if (closed) {
            throw NodeLock.closed(name);
        }
        while (unused.poll() instanceof Entry forgotten) {
            sections.remove(forgotten.name, forgotten);
        }
        Entry entry = sections.get(name);
        NamedSection section = entry == null ? null : entry.get();
        if (section == null) {
            section = new NamedSection(name, sites, algorithm, engaged);
            sections.put(name, new Entry(name, section, unused));
        }
        return section.lockAt(node);
    }

    /** A snapshot of how many messages the nodes have sent to each other, by type. It can be read after closing too. */
    public SortedMap<String, Long> messages() {
        SortedMap<String, Long> sums = new TreeMap<>();
        sites.forEach(site -> site.addCounts(sums));
        return Collections.unmodifiableSortedMap(sums);
    }

    /**
     * Stops the nodes and waits for them, keeping an interrupt for later. Attempts to lock, waiting or new, throw {@link
     * IllegalStateException}. A holder may still unlock.
     */
    @Override
    public void close() {
        shutDown();
        Interrupts.joinRegardless(processes::join);
    }

    private synchronized void shutDown() {
        if (!closed) {
            closed = true;
            sections.values().stream()
                    .flatMap(entry -> Stream.ofNullable(entry.get()))
                    .forEach(NamedSection::close);
            sites.forEach(site -> site.mailbox.finish());
        }
    }
}
