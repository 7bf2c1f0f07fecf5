package dev.contend.suites.simulator;

import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import dev.contend.simulation.search.ExhaustiveSearch;
import dev.contend.simulation.search.SearchResult;
import dev.contend.suites.worker.Rounds;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.Turn;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What does a simulated message cost, set-up and checker included?
 *
 * <p>A fork runs one algorithm, so the JIT inlines its nodes, as it does for one {@code simulate} command. The benchmark
 * times itself, so only Contend's runner gives it a meaningful score.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class SimulatorBenchmark extends SuiteBenchmark {
    /** What every node's one request comes to for a broadcast among 1,000, and enough to spread the set-up of 100,000. */
    private static final long MESSAGES = 2_000_000;

    @Param(SimulatorSuite.SIMULATOR)
    public String impl;

    @Param("1")
    public int workers;

    @Param("ricart-agrawala")
    public String algorithm;

    @Param("100")
    public int nodes;

    private @Nullable Simulation simulation;
    private long handled;
    private long states;

    @Benchmark
    public void message(Turn turn) {
        if (simulation == null) {
            simulation = new Simulation(algorithm, nodes, MESSAGES);
        }
        long expected = simulation.messages();
        Rounds rounds = new Rounds(turn.nanos(), Math.toIntExact(expected), () -> {
            if (handled != expected) {
                throw new AssertionError("handled " + handled + " messages instead of " + expected);
            }
        });
        while (rounds.next()) {
            handled = impl.equals(SimulatorSuite.SIMULATOR)
                    ? simulation.run()
                    : BareLoop.run(expected, simulation.meanInFlight());
        }
        turn.end(rounds.report());
    }

    /** What does a state of an exhaustive search cost, in which each node asks once? */
    @Benchmark
    public void state(Turn turn) {
        var load = MutexLoad.Script.atAnyMoment(
                IntStream.rangeClosed(1, nodes).boxed().toList());
        ExhaustiveSearch search = ExhaustiveSearch.of(
                () -> new MutexExperiment(Simulation.named(algorithm), nodes, load, 1), NetworkConditions.seeded(1));
        if (states == 0) {
            states = search.run().states();
        }
        Rounds rounds = new Rounds(turn.nanos(), Math.toIntExact(states), () -> {
            if (handled != states) {
                throw new AssertionError("passed " + handled + " states instead of " + states);
            }
        });
        while (rounds.next()) {
            SearchResult result = search.run();
            handled = result.passed() ? result.states() : 0;
        }
        turn.end(rounds.report());
    }
}
