package dev.contend.simulation.user;

import dev.contend.protocol.mutex.MutexNode;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.Violation;
import dev.contend.simulation.election.ElectionExperiment;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import dev.contend.simulation.search.AlgorithmException;
import dev.contend.simulation.search.ExhaustiveSearch;
import dev.contend.simulation.search.SearchResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Tests a class of your own, from JUnit or any other program. Instances are immutable.
 *
 * {@snippet :
 * AlgorithmCheck.of(MyMutex.class).nodes(3).exhaustively();
 * AlgorithmCheck.of(MyMutex.class).nodes(7).requestsEach(5).withSeeds(1000);
 * }
 *
 * <p>In a mutex every node asks, but for a coordinator. In an election the lowest live node starts, and in a second round all do. A check
 * throws {@link AssertionError} unless it passes, and {@link AlgorithmException} for a node that blocks or is not deterministic.
 */
public final class AlgorithmCheck {
    private final UserAlgorithm algorithm;
    private final int nodes;
    private final int requests;
    private final NetworkConditions conditions;

    private AlgorithmCheck(UserAlgorithm algorithm, int nodes, int requests, NetworkConditions conditions) {
        this.algorithm = algorithm;
        this.nodes = nodes;
        this.requests = requests;
        this.conditions = conditions;
    }

    /** On three nodes, with one request each, and FIFO links that lose nothing. See {@link UserAlgorithm} for the class. */
    public static AlgorithmCheck of(Class<?> type) {
        return new AlgorithmCheck(UserAlgorithm.of(type), 3, 1, NetworkConditions.seeded(1));
    }

    public AlgorithmCheck nodes(int count) {
        return new AlgorithmCheck(algorithm, count, requests, conditions);
    }

    public AlgorithmCheck requestsEach(int count) {
        return new AlgorithmCheck(algorithm, nodes, count, conditions);
    }

    /** With these delays and faults. Their seed is the first that {@link #withSeeds} tries. */
    public AlgorithmCheck under(NetworkConditions others) {
        return new AlgorithmCheck(algorithm, nodes, requests, others);
    }

    /** Tries every order, as {@link ExhaustiveSearch} says, and returns how many states there are. A search that runs out of memory fails. */
    public long exhaustively() {
        return NodeWatchdog.supervise(() -> workloads(MutexLoad.Script.atAnyMoment(requesters())).stream()
                .mapToLong(this::search)
                .sum());
    }

    private long search(Supplier<Experiment> workload) {
        SearchResult result = ExhaustiveSearch.of(workload, conditions).run();
        result.counterexample().ifPresent(found -> {
            throw new AssertionError(title() + ":\n" + String.join("\n", found.lines()));
        });
        result.limit().ifPresent(limit -> {
            throw new AssertionError(title() + ": no verdict, since " + limit + " ended the search after "
                    + result.states() + " states");
        });
        return result.states();
    }

    /** Simulates so many runs. In each some of the requests come, at random times that are close enough to meet. */
    public void withSeeds(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("There must be at least one seed");
        }
        var _ = NodeWatchdog.supervise(() -> {
            for (int tried = 0; tried < count; tried++) {
                simulate(conditions.withSeed(conditions.seed() + tried), tried == 0);
            }
            return count;
        });
    }

    private void simulate(NetworkConditions seeded, boolean first) {
        var random = new SplittableRandom(seeded.seed());
        double span = random.nextDouble(4.0 * requests * nodes);
        List<Integer> asking = new ArrayList<>(requesters());
        Collections.shuffle(asking, random);
        var load = new MutexLoad.Script(asking.stream()
                .limit(random.nextBoolean() ? asking.size() : 1 + random.nextInt(Math.max(asking.size(), 1)))
                .map(node -> new MutexLoad.Request(node, span * random.nextDouble()))
                .toList());
        for (Supplier<Experiment> workload : workloads(load)) {
            List<Violation> violations = Simulator.run(workload.get(), seeded).violations();
            if (first || !violations.isEmpty()) {
                ReplayCheck.require(workload, seeded);
            }
            violations.stream().findFirst().ifPresent(violation -> {
                throw new AssertionError(title() + ", seed " + seeded.seed() + ": VIOLATION of \""
                        + violation.property() + "\": " + violation.details());
            });
        }
    }

    private String title() {
        return algorithm.id() + " on " + nodes + " nodes";
    }

    private List<Integer> requesters() {
        return IntStream.rangeClosed(1, algorithm.hasCoordinator() ? nodes - 1 : nodes)
                .boxed()
                .flatMap(node -> Collections.nCopies(requests, node).stream())
                .toList();
    }

    private List<Supplier<Experiment>> workloads(MutexLoad load) {
        if (MutexNode.class.isAssignableFrom(algorithm.nodeType())) {
            return List.of(() -> new MutexExperiment(algorithm, nodes, load, 2));
        }
        List<Integer> live = IntStream.rangeClosed(1, nodes)
                .filter(node -> !conditions.faults().contains(new Fault.Crash(node, Fault.FROM_THE_START)))
                .boxed()
                .toList();
        return List.of(
                () -> ElectionExperiment.once(
                        algorithm, nodes, live.stream().limit(1).toList()),
                () -> ElectionExperiment.once(algorithm, nodes, live));
    }
}
