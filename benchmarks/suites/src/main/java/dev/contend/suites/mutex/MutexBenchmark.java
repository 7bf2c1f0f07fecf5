package dev.contend.suites.mutex;

import dev.contend.suites.worker.CacheLineOffset;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Which lock gets the most through a critical section, and at what cost in waiting, fairness and processor time?
 *
 * <p>Throughput alone misleads: a lock that lets one thread run and starves the rest has the best. These benchmarks time
 * themselves, so only Contend's runner gives them a meaningful score.
 */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class MutexBenchmark extends SuiteBenchmark {
    @Param("mutex")
    public String impl;

    @Param("2")
    public int workers;

    @Param("platform")
    public String kind;

    @Param("0")
    public int hold;

    private int turns;

    @State(Scope.Benchmark)
    public static class Between {
        @Param("0")
        public int think;
    }

    @State(Scope.Benchmark)
    public static class Mix {
        @Param("10")
        public int writes;
    }

    @State(Scope.Benchmark)
    public static class Arrivals {
        @Param("200000")
        public int rate;
    }

    @Setup
    public void verifyLock() throws ReflectiveOperationException, InterruptedException, ExecutionException {

        ExclusionProbe.verify(MutexContender.create(impl));
    }

    @Benchmark
    public void throughput(Turn turn, Between between) throws InterruptedException, ReflectiveOperationException {
        turn.end(workload(between.think, 100).closedLoop(turn.nanos(), turn::collect));
    }

    @Benchmark
    public void readMostly(Turn turn, Between between, Mix mix)
            throws InterruptedException, ReflectiveOperationException {
        turn.end(workload(between.think, mix.writes).closedLoop(turn.nanos(), turn::collect));
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @OutputTimeUnit(TimeUnit.NANOSECONDS)
    public void fixedRate(Turn turn, Arrivals arrivals) throws InterruptedException, ReflectiveOperationException {
        turn.end(workload(0, 100).fixedRate(turn.nanos(), arrivals.rate, turn::collect));
    }

    /** Which of a lock's words share a cache line depends on its address, so each turn has a lock in a new place. */
    private MutexWorkload workload(int think, int writePercent) throws ReflectiveOperationException {
        CacheLineOffset.vary();
        return new MutexWorkload(
                MutexContender.create(impl), ThreadKind.named(kind), workers, hold, think, writePercent, turns++);
    }
}
