package dev.contend.simulation.search;

import dev.contend.simulation.Experiment;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Observer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs an experiment in every order that its conditions allow, and checks each as the simulator would. It also finds runs
 * that can never end while somebody waits. Instances are immutable.
 *
 * <p>The conditions' numbers only say what is possible. With any loss, any message may be lost. A crash or a partition may
 * come at any moment or never, unless it is there from the start, and a recovery or a healing at any moment after it. With
 * an exponential delay a timer may run out at any moment, and otherwise only as {@link dev.contend.protocol.Context#setTimer}
 * promises. What the workload does at time 0 it does at the start, and anything else at any moment or never.
 */
public final class ExhaustiveSearch {
    public static final int MOST_NODES = 16;

    private final Supplier<? extends Experiment> experiments;
    private final NetworkConditions conditions;
    private final List<String> schedule;
    private final long mostStates;
    private final long mostBytes;

    private ExhaustiveSearch(
            Supplier<? extends Experiment> experiments,
            NetworkConditions conditions,
            List<String> schedule,
            long mostStates,
            long mostBytes) {
        this.experiments = experiments;
        this.conditions = conditions;
        this.schedule = schedule;
        this.mostStates = mostStates;
        this.mostBytes = mostBytes;
    }

    /** A search that may use half of the heap. {@code experiments} makes a new one each time, all alike. */
    public static ExhaustiveSearch of(Supplier<? extends Experiment> experiments, NetworkConditions conditions) {
        return new ExhaustiveSearch(
                experiments,
                conditions,
                List.of(),
                Long.MAX_VALUE,
                Runtime.getRuntime().maxMemory() / 2);
    }

    /** Searches only the runs that begin with these moves, which replays a {@link Counterexample}. */
    public ExhaustiveSearch after(List<String> moves) {
        return new ExhaustiveSearch(experiments, conditions, List.copyOf(moves), mostStates, mostBytes);
    }

    public ExhaustiveSearch withMostStates(long states) {
        return new ExhaustiveSearch(experiments, conditions, schedule, states, mostBytes);
    }

    public ExhaustiveSearch withMostBytes(long bytes) {
        return new ExhaustiveSearch(experiments, conditions, schedule, mostStates, bytes);
    }

    public SearchResult run() {
        return run(_ -> {}, Observer.NONE);
    }

    /**
     * Searches on the caller's thread.
     *
     * @param progress is told every two seconds how far the search is
     * @param observer is shown the counterexample, if there is one
     * @throws IllegalArgumentException if the conditions or the schedule do not fit the experiment
     * @throws AlgorithmException if a node is not deterministic, or has state that cannot be compared
     */
    public SearchResult run(Consumer<SearchResult> progress, Observer observer) {
        return new Exploration(new SystemModel(experiments, conditions))
                .run(schedule, mostStates, mostBytes, progress, observer);
    }
}
