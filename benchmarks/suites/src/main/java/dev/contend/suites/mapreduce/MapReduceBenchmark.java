package dev.contend.suites.mapreduce;

import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.Turn;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * How much of the cores does data parallelism put to use?
 *
 * <p>A fork runs one function, which the JIT inlines into a library's loop. In a program with many it cannot, and the
 * forms by element, but for the vector statement, then pay for a call each. Runs follow each other at once, which
 * favours a pool whose threads spin before they park. These benchmarks time themselves, so only Contend's runner gives
 * them a meaningful score.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class MapReduceBenchmark extends SuiteBenchmark {
    @Param("pooled")
    public String impl;

    @Param("2")
    public int workers;

    @Param("element")
    public String by;

    private Solver solver;
    private @Nullable Problem<?> problem;

    @State(Scope.Benchmark)
    public static class Terms {
        @Param("28")
        public int largest;
    }

    @State(Scope.Benchmark)
    public static class Data {
        @Param("100000")
        public int size;
    }

    @Setup
    public void start() {
        solver = MapReduceContender.labelled(impl).start(workers);
    }

    @TearDown
    public void stop() {
        solver.close();
    }

    @Benchmark
    public void unevenWork(Turn turn, Terms terms) throws Exception {
        measure(turn, () -> new UnevenSum(terms.largest));
    }

    @Benchmark
    public void evenWork(Turn turn, Data data) throws Exception {
        measure(turn, () -> new EvenSum(data.size));
    }

    @Benchmark
    public void wordCount(Turn turn, Data data) throws Exception {
        measure(turn, () -> new WordCount(data.size));
    }

    @Benchmark
    public void stencil(Turn turn, Data data) throws Exception {
        measure(turn, () -> new Stencil(data.size));
    }

    private void measure(Turn turn, Supplier<Problem<?>> maker) throws Exception {
        if (problem == null) {
            problem = maker.get();
        }
        turn.end(solver.measure(problem, by.equals(MapReduceSuite.ELEMENT), turn.nanos()));
    }
}
