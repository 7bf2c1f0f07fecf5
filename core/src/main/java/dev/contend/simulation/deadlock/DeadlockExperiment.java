package dev.contend.simulation.deadlock;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Formula;
import dev.contend.simulation.Network;
import dev.contend.simulation.NodeIds;
import dev.contend.simulation.deadlock.Transactions.TransactionPlans;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A strategy meets a workload, while a checker watches. Bad arguments throw {@link IllegalArgumentException}. */
public final class DeadlockExperiment implements Experiment {
    public static final String SAFETY = "one holder of a lock";
    public static final String LIVENESS = "every transaction completes";
    public static final String NO_MISSED_DEADLOCK = "no missed deadlock";
    public static final String NO_FALSE_DEADLOCK = "no false deadlock";

    /** The measure of the time from the last edge of a true cycle to a detection of it. */
    public static final String TIME_TO_DETECT = "timeToDetect";

    /** The measure of the time from the request for a lock to its grant. */
    public static final String WAIT = "wait";

    private static final int MOST_LOCKS_EACH = 100;

    private final DeadlockStrategy strategy;
    private final int nodes;
    private final BiFunction<Network, DeadlockChecker, DeadlockWorkload> workloads;
    private Function<Context, Node> factory;

    @SuppressWarnings("NullAway.Init") // Set by begin, which comes first.
    private DeadlockChecker checker;

    @SuppressWarnings("NullAway.Init")
    private DeadlockWorkload workload;

    private DeadlockExperiment(
            DeadlockStrategy strategy, int nodes, BiFunction<Network, DeadlockChecker, DeadlockWorkload> workloads) {
        NodeIds.requireEnough(strategy, nodes);
        this.strategy = strategy;
        this.nodes = nodes;
        this.workloads = workloads;
        factory = strategy::newNode;
    }

    /** Every node runs random transactions, one after another, until there have been so many in all. */
    public static DeadlockExperiment transactions(
            DeadlockStrategy strategy, int nodes, long transactions, int locksEach, boolean releaseEarly) {
        if (transactions < 1) {
            throw new IllegalArgumentException("There must be at least one transaction");
        }
        if (locksEach < 1 || locksEach > MOST_LOCKS_EACH) {
            throw new IllegalArgumentException("A transaction must take between 1 and " + MOST_LOCKS_EACH + " locks");
        }
        TransactionPlans plans = new RandomPlans(nodes, transactions, locksEach, releaseEarly);
        return new DeadlockExperiment(
                strategy, nodes, (network, checker) -> new Transactions(network, checker, nodes, transactions, plans));
    }

    /** A fixed graph is examined, and nobody is aborted. With {@code nodes} 0 there are as many as it names. */
    public static DeadlockExperiment waits(DeadlockStrategy strategy, int nodes, List<WaitForEdge> waits) {
        return waits(strategy, nodes, waits, Set.of());
    }

    /** The same, where only {@code initiators} send probes, or all that wait if there is none. */
    public static DeadlockExperiment waits(
            DeadlockStrategy strategy, int nodes, List<WaitForEdge> waits, Set<Integer> initiators) {
        if (!initiators.isEmpty() && strategy != DeadlockStrategy.CHANDY_MISRA_HAAS) {
            throw new IllegalArgumentException("Only chandy-misra-haas has nodes that start a probe");
        }
        if (!initiators.isEmpty() && waits.stream().noneMatch(wait -> initiators.contains(wait.waiter()))) {
            throw new IllegalArgumentException("Only a node that waits can start a probe");
        }
        if (!strategy.detects() && strategy != DeadlockStrategy.OSTRICH) {
            throw new IllegalArgumentException(
                    strategy.id() + " detects nothing, so it cannot examine a fixed graph of waits: give it a"
                            + " scenario, or use central-detector, confirming-detector or chandy-misra-haas");
        }
        if (waits.isEmpty()) {
            throw new IllegalArgumentException("There must be at least one wait");
        }
        int[] ids = waits.stream()
                .flatMapToInt(wait -> IntStream.of(wait.waiter(), wait.holder()))
                .sorted()
                .toArray();
        int all = nodes == 0 ? Math.max(ids[ids.length - 1], strategy.fewestNodes()) : nodes;
        for (int id : ids) {
            NodeIds.requireKnown(id, all);
        }
        for (WaitForEdge wait : waits) {
            if (wait.waiter() == wait.holder()) {
                throw new IllegalArgumentException("Node " + wait.waiter() + " cannot wait for itself");
            }
        }
        List<WaitForEdge> graph = waits.stream().distinct().toList();
        return new DeadlockExperiment(
                strategy,
                all,
                (network, checker) -> new FixedGraph(
                        network, checker, all, graph, node -> initiators.isEmpty() || initiators.contains(node)));
    }

    /** Plays a scenario. Its slow links are the network's business: see {@link Scenario#applyTo}. */
    public static DeadlockExperiment scenario(DeadlockStrategy strategy, Scenario scenario) {
        return new DeadlockExperiment(
                strategy,
                scenario.nodes(),
                (network, checker) -> new Transactions(
                        network, checker, scenario.nodes(), scenario.transactions(), scenario.plans()));
    }

    /** Runs other nodes, which are judged as the strategy's own would be. */
    DeadlockExperiment withNodes(Function<Context, Node> others) {
        factory = others;
        return this;
    }

    DeadlockChecker checker() {
        return checker;
    }

    @Override
    public int nodes() {
        return nodes;
    }

    @Override
    public Node newNode(Context context) {
        return factory.apply(context);
    }

    @Override
    public void begin(Network network) {
        checker = new DeadlockChecker(network, strategy, nodes);
        workload = workloads.apply(network, checker);
        workload.begin();
    }

    @Override
    public void reported(int node, Message event) {
        checker.reported(node, (DeadlockEvent) event);
        workload.reported(node, (DeadlockEvent) event);
    }

    @Override
    public void quiet() {
        workload.quiet();
    }

    @Override
    public void crashed(int node) {
        checker.crashed(node);
        workload.crashed(node);
    }

    @Override
    public void recovered(int node) {
        workload.recovered(node);
    }

    @Override
    public void end(EndReason ending) {
        workload.end(ending);
    }

    @Override
    public String unit() {
        return "transaction";
    }

    @Override
    public long completed() {
        return checker.commits();
    }

    /** The cost depends on who meets whom. */
    @Override
    public Optional<Formula> formula() {
        return Optional.empty();
    }

    @Override
    public Map<String, Object> findings() {
        return checker.findings();
    }
}
