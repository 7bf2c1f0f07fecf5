package dev.contend.suites.channel;

import dev.contend.agent.SelfTimed;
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
 * Which channel carries the most elements, and at what cost in latency, fairness and processor time?
 *
 * <p>One shape misleads: spinning wins between two threads with a core each, and loses badly in a chain. These benchmarks
 * time themselves, so only Contend's runner gives them a meaningful score.
 */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class ChannelBenchmark extends SuiteBenchmark {
    @Param("channel")
    public String impl;

    @Param("2")
    public int workers;

    @Param("virtual")
    public String kind;

    @Param("16")
    public String capacity;

    @Benchmark
    public void oneToOne(Turn turn) throws InterruptedException, ReflectiveOperationException {
        take(turn, Topology.ONE_TO_ONE);
    }

    @Benchmark
    public void manyToOne(Turn turn) throws InterruptedException, ReflectiveOperationException {
        take(turn, Topology.MANY_TO_ONE);
    }

    @Benchmark
    public void oneToMany(Turn turn) throws InterruptedException, ReflectiveOperationException {
        take(turn, Topology.ONE_TO_MANY);
    }

    @Benchmark
    public void manyToMany(Turn turn) throws InterruptedException, ReflectiveOperationException {
        take(turn, Topology.MANY_TO_MANY);
    }

    @Benchmark
    public void pingPong(Turn turn) throws InterruptedException, ReflectiveOperationException {
        take(turn, Topology.PING_PONG);
    }

    @Benchmark
    public void chain(Turn turn) throws InterruptedException, ReflectiveOperationException {
        take(turn, Topology.CHAIN);
    }

    @Benchmark
    public void pairs(Turn turn) throws InterruptedException, ReflectiveOperationException {
        take(turn, Topology.PAIRS);
    }

    /** With new channels each time, so that a fork's score does not rest on one lucky place in memory. */
    private void take(Turn turn, Topology shape) throws InterruptedException, ReflectiveOperationException {
        Capacity size = Capacity.named(capacity);
        ThreadKind threads = ThreadKind.named(kind);
        ChannelContender contender = ChannelContender.labelled(impl).orElse(null);
        if (contender != null) {
            turn.end(run(turn, shape, contender.network(size, threads), contender.isOurs()));
        } else {
            var queues = new UsersQueue(impl, size);
            var network = new ThreadNetwork<>(threads, _ -> new QueuePipe(queues.create()));
            turn.end(queues.warnIfUnlike(run(turn, shape, network, false)));
        }
    }

    private SelfTimed.Report run(Turn turn, Topology shape, ChannelNetwork<?> network, boolean ours)
            throws InterruptedException {
        var traffic = new Traffic(workers);
        shape.wire(workers, traffic, network);
        return traffic.run(network, ours, turn.nanos(), turn::collect);
    }
}
