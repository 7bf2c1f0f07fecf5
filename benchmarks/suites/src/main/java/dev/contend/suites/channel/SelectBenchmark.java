package dev.contend.suites.channel;

import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import java.util.concurrent.TimeUnit;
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
    @Param("select")
    public String impl;

    @Param("3")
    public int workers;

    @Param("virtual")
    public String kind;

    @Param("2")
    public int branches;

    @State(Scope.Benchmark)
    public static class Buffers {
        @Param("16")
        public String capacity;
    }

    @Benchmark
    public void allReady(Turn turn) throws InterruptedException {
        SelectContender contender = SelectContender.labelled(impl);
        SelectingNetwork<?> network = contender.network(SelectShapes.ALL_READY_CAPACITY, ThreadKind.named(kind));
        var traffic = new Traffic(workers);
        SelectShapes.allReady(branches, traffic, network);
        turn.end(traffic.run(network, contender.isOurs(), turn.nanos(), turn::collect));
    }

    @Benchmark
    public void fanIn(Turn turn, Buffers buffers) throws InterruptedException {
        SelectContender contender = SelectContender.labelled(impl);
        SelectingNetwork<?> network = contender.network(Capacity.named(buffers.capacity), ThreadKind.named(kind));
        var traffic = new Traffic(workers);
        SelectShapes.fanIn(workers - 1, branches, traffic, network);
        turn.end(traffic.run(network, contender.isOurs(), turn.nanos(), turn::collect));
    }
}
