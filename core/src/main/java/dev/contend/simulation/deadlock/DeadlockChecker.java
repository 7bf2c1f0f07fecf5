package dev.contend.simulation.deadlock;

import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.deadlock.Edge;
import dev.contend.protocol.deadlock.Resource;
import dev.contend.protocol.deadlock.Transaction;
import dev.contend.simulation.Network;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Knows the true wait-for graph: an edge lasts from when a request is queued behind a holder until either lets go. It
 * searches only once, at the end, which is enough as a deadlock that nobody breaks lasts until then.
 */
final class DeadlockChecker {
    private static final int MOST_LISTED = 20;

    /** A transaction's request for a lock. */
    private record Claim(Transaction owner, Resource lock) {}

    private record Blockage(Edge edge, long since) {}

    private final Network network;
    private final DeadlockStrategy strategy;
    private final Map<Integer, Transaction> current = new HashMap<>();
    private final long[] lastAbortedAttempt;
    private final int[] awaitedLocks;

    /** When each was made, until it is released. */
    private final Map<Claim, Long> claims = new HashMap<>();

    private final Map<Claim, Blockage> blockages = new HashMap<>();
    private final Map<Resource, Integer> holders = new HashMap<>();
    private final BitSet deadlocked = new BitSet();
    private long commits;

    // Only for the findings, so a search does not tell states apart by them.
    private transient long aborts;
    private transient long detections;
    private transient long falseDeadlocks;
    private transient long missedDeadlocks;
    private transient String firstFalse = "";

    DeadlockChecker(Network network, DeadlockStrategy strategy, int nodes) {
        this.network = network;
        this.strategy = strategy;
        lastAbortedAttempt = new long[nodes + 1];
        awaitedLocks = new int[nodes + 1];
    }

    void began(Transaction transaction) {
        current.put(transaction.node(), transaction);
        awaitedLocks[transaction.node()] = 0;
    }

    /** An edge that is there from the start. */
    void given(Edge edge) {
        claims.put(new Claim(edge.waiter(), edge.lock()), network.now());
        claims.put(new Claim(edge.holder(), edge.lock()), network.now());
        blocked(edge);
    }

    void reported(int node, DeadlockEvent event) {
        switch (event) {
            case DeadlockEvent.Ready _ -> {}
            case DeadlockEvent.Requested(Resource lock) -> {
                claims.put(claim(node, lock), network.now());
                awaitedLocks[node]++;
            }
            case DeadlockEvent.Acquired(Resource lock) -> acquired(node, lock);
            case DeadlockEvent.Released(Resource lock) -> {
                // Only an abort makes a waiter let go. On threads, a detection can come before the report of that
                // abort.
                if (awaitedLocks[node] > 0) {
                    lastAbortedAttempt[node] = transactionAt(node).attempt();
                }
                released(claim(node, lock));
            }
            case DeadlockEvent.Blocked(Edge edge) -> blocked(edge);
            case DeadlockEvent.Detected(List<Edge> cycle) -> detected(node, cycle);
            case DeadlockEvent.Committed _ -> commits++;
            case DeadlockEvent.Aborted _ -> {
                aborts++;
                lastAbortedAttempt[node] = transactionAt(node).attempt();
            }
        }
    }

    private Transaction transactionAt(int node) {
        return Objects.requireNonNull(current.get(node));
    }

    private Claim claim(int node, Resource lock) {
        return new Claim(transactionAt(node), lock);
    }

    private void acquired(int node, Resource lock) {
        Claim claim = claim(node, lock);
        blockages.remove(claim);
        awaitedLocks[node]--;
        network.measure(DeadlockExperiment.WAIT, network.now() - Objects.requireNonNull(claims.get(claim)));
        Integer other = holders.put(lock, node);
        if (other != null) {
            network.violated(
                    DeadlockExperiment.SAFETY, "node " + node + " got " + lock + " while node " + other + " held it");
        }
    }

    private void released(Claim claim) {
        claims.remove(claim);
        blockages.remove(claim);
        holders.remove(claim.lock(), claim.owner().node());
    }

    /** A dead node holds nothing and waits for nothing, whatever the other sites believe. */
    void crashed(int node) {
        claims.keySet().stream()
                .filter(claim -> claim.owner().node() == node)
                .toList()
                .forEach(this::released);
    }

    private void blocked(Edge edge) {
        Claim claim = new Claim(edge.waiter(), edge.lock());
        if (claims.containsKey(claim)) {
            blockages.put(claim, new Blockage(edge, network.now()));
        }
    }

    /** When the edge came to be, or nothing if it is not in the graph now. */
    private Optional<Long> since(Edge edge) {
        return Optional.ofNullable(blockages.get(new Claim(edge.waiter(), edge.lock())))
                .filter(blockage ->
                        blockage.edge().equals(edge) && claims.containsKey(new Claim(edge.holder(), edge.lock())))
                .map(Blockage::since);
    }

    private void detected(int detector, List<Edge> cycle) {
        detections++;
        cycle.forEach(edge -> deadlocked.set(edge.waiter().node()));
        long closed = 0;
        Transaction expected = cycle.getLast().holder();
        for (Edge edge : cycle) {
            Optional<Long> since = since(edge);
            if (since.isEmpty()) {
                falselyDetected(
                        detector,
                        cycle,
                        edge.waiter().node() + " was not waiting for "
                                + edge.holder().node());
                return;
            }
            if (!edge.waiter().equals(expected)) {
                falselyDetected(detector, cycle, "those waits do not join up");
                return;
            }
            closed = Math.max(closed, since.get());
            expected = edge.holder();
        }
        network.measure(DeadlockExperiment.TIME_TO_DETECT, network.now() - closed);
    }

    private void falselyDetected(int detector, List<Edge> cycle, String truth) {
        network.note(detector, () -> {
            List<Integer> members =
                    cycle.stream().map(edge -> edge.waiter().node()).toList();
            return new FalseDeadlock(
                    cycle.stream().map(DeadlockChecker::betweenNodes).toList(),
                    trueGraph().stream()
                            .filter(wait -> members.contains(wait.waiter()))
                            .toList());
        });
        String details = "nodes "
                + abridged(cycle.stream().map(edge -> edge.waiter().node()).toList()) + " were taken for a cycle, but "
                + truth;
        if (falseDeadlocks++ == 0) {
            firstFalse = "at " + Math.round(1000.0 * network.now() / network.unit()) / 1000.0 + " T " + details;
        }
        boolean inItsNature = switch (strategy) {
            case CENTRAL_DETECTOR -> true;
            case CHANDY_MISRA_HAAS ->
                cycle.stream()
                        .map(Edge::waiter)
                        .anyMatch(member -> lastAbortedAttempt[member.node()] >= member.attempt());
            default -> false;
        };
        if (!inItsNature) {
            network.violated(DeadlockExperiment.NO_FALSE_DEADLOCK, details);
        }
    }

    private static WaitForEdge betweenNodes(Edge edge) {
        return new WaitForEdge(edge.waiter().node(), edge.holder().node());
    }

    private List<WaitForEdge> trueGraph() {
        return blockages.values().stream()
                .map(Blockage::edge)
                .filter(edge -> since(edge).isPresent())
                .map(DeadlockChecker::betweenNodes)
                .sorted(Comparator.comparingInt(WaitForEdge::waiter).thenComparingInt(WaitForEdge::holder))
                .toList();
    }

    /** Reports the cycles that are left as missed. */
    void reportCycles() {
        reportCyclesUnless(_ -> false);
    }

    /** The same for a graph that was only examined, where it is enough that those members who asked were found. */
    void reportCyclesNotFoundBy(IntPredicate asked) {
        reportCyclesUnless(group -> group.stream().filter(asked::test).allMatch(deadlocked::get));
    }

    private void reportCyclesUnless(Predicate<Set<Integer>> excused) {
        List<WaitForEdge> graph = trueGraph();
        for (NavigableSet<Integer> group : Cycles.of(graph)) {
            if (excused.test(group)) {
                continue;
            }
            missedDeadlocks++;
            List<String> waits = graph.stream()
                    .filter(wait -> group.contains(wait.waiter()) && group.contains(wait.holder()))
                    .map(wait -> wait.waiter() + " -> " + wait.holder())
                    .toList();
            network.violated(
                    DeadlockExperiment.NO_MISSED_DEADLOCK,
                    "nodes " + abridged(group) + " wait for each other for ever: " + abridged(waits));
            if (strategy == DeadlockStrategy.OSTRICH) {
                // It has no detector, so the checker's word stands in.
                group.forEach(deadlocked::set);
            }
        }
    }

    static String abridged(Collection<?> items) {
        String listed = items.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "));
        return items.size() > MOST_LISTED ? listed + " and " + (items.size() - MOST_LISTED) + " more" : listed;
    }

    long commits() {
        return commits;
    }

    /** The entries that it keeps about locks, which must not outlast their transactions. */
    int remembered() {
        return claims.size() + blockages.size() + holders.size();
    }

    Map<String, Object> findings() {
        Map<String, Object> findings = new LinkedHashMap<>();
        findings.put("deadlocked", deadlocked.stream().boxed().toList());
        findings.put("transactions", commits);
        findings.put("aborts", aborts);
        findings.put("detections", detections);
        findings.put("falseDeadlocks", falseDeadlocks);
        if (falseDeadlocks > 0) {
            findings.put("firstFalseDeadlock", firstFalse);
        }
        findings.put("missedDeadlocks", missedDeadlocks);
        return findings;
    }
}
