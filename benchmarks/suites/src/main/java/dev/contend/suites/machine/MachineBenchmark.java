package dev.contend.suites.machine;

import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What do an atomic instruction, a cache miss to another core and a wake-up cost here, and what speed-up do the cores
 * allow?
 *
 * <p>The trip depends on which two cores the fork has, and under a hypervisor on where those are at the moment.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class MachineBenchmark extends SuiteBenchmark {
    private final AtomicLong word = new AtomicLong();
    private long expected;

    @State(Scope.Benchmark)
    public static class Threads {
        @Param("platform")
        public String kind;
    }

    @State(Scope.Benchmark)
    public static class WorkerCount {
        @Param("2")
        public int workers;
    }

    /** The time for each operation of all the threads together, and their speed-up over one. */
    @Benchmark
    public void independentWork(Turn turn, WorkerCount count) throws InterruptedException {
        turn.end(IndependentWork.measure(count.workers, turn.nanos()));
    }

    /** A compare-and-set that succeeds, on a line that no other core wants. */
    @Benchmark
    public void compareAndSet() {
        if (!word.compareAndSet(expected, ++expected)) {
            throw new AssertionError("an uncontended compare-and-set failed");
        }
    }

    /** One way: from a store on one core until the other, spinning, has seen it. */
    @Benchmark
    public void cacheLineTrip(Turn turn) throws InterruptedException {
        turn.end(PingPong.spinning().play(ThreadKind.PLATFORM, turn.nanos()));
    }

    /** One way: from unparking a thread until it runs. */
    @Benchmark
    public void parkUnpark(Turn turn, Threads threads) throws InterruptedException {
        turn.end(PingPong.parking().play(ThreadKind.named(threads.kind), turn.nanos()));
    }
}
