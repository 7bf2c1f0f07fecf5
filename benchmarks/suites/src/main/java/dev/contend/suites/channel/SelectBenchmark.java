package dev.contend.suites.channel;

import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.Work;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Which select is fastest, and does it serve all its branches?
 *
 * <p>Speed alone misleads: a select that only ever looks at its first branch has the least to do. These benchmarks time
 * themselves, so only Contend's runner gives them a meaningful score.
 */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class SelectBenchmark extends SuiteBenchmark {
    /** As in most programs, it is there in case and hardly ever expires. What costs is to set and cancel it. */
    private static final Duration TIMEOUT = Duration.ofMillis(100);

    @Param("select")
    public String impl;

    @Param("3")
    public int workers;

    @Param("virtual")
    public String kind;

    @Param("0")
    public String think;

    @State(Scope.Benchmark)
    public static class Width {
        @Param("2")
        public int branches;
    }

    @State(Scope.Benchmark)
    public static class Buffers {
        @Param("16")
        public String capacity;

        Capacity size() {
            return Capacity.named(capacity);
        }
    }

    @Benchmark
    public void allReady(Turn turn, Width width) throws InterruptedException {
        take(
                turn,
                SelectShapes.ALL_READY_CAPACITY,
                (traffic, network) -> SelectShapes.allReady(width.branches, traffic, network));
    }

    @Benchmark
    public void fanIn(Turn turn, Width width, Buffers buffers) throws InterruptedException {
        take(
                turn,
                buffers.size(),
                (traffic, network) -> SelectShapes.fanIn(workers - 1, width.branches, null, traffic, network));
    }

    @Benchmark
    public void withTimeout(Turn turn, Width width, Buffers buffers) throws InterruptedException {
        take(
                turn,
                buffers.size(),
                (traffic, network) -> SelectShapes.fanIn(workers - 1, width.branches, TIMEOUT, traffic, network));
    }

    @Benchmark
    public void fanOut(Turn turn, Buffers buffers) throws InterruptedException {
        take(turn, buffers.size(), (traffic, network) -> SelectShapes.fanOut(workers - 1, traffic, network));
    }

    @Benchmark
    public void contended(Turn turn, Width width) throws InterruptedException {
        take(
                turn,
                Capacity.RENDEZVOUS,
                (traffic, network) -> SelectShapes.contended(workers, width.branches, traffic, network));
    }

    private void take(Turn turn, Capacity capacity, BiConsumer<Traffic, SelectingNetwork<?>> shape)
            throws InterruptedException {
        SelectContender contender = SelectContender.labelled(impl);
        SelectingNetwork<?> network = contender.network(capacity, ThreadKind.named(kind));
        var traffic = new Traffic(workers, Work.of(think), Work.of(think));
        shape.accept(traffic, network);
        turn.end(traffic.run(network, contender.isOurs(), turn.nanos(), turn::collect));
    }
}
