package dev.contend.suites.channel;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.Think;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.Work;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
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

    private int turns;

    @State(Scope.Benchmark)
    public static class Jobs {
        @Param("20us")
        public String job;

        @Param("1")
        public int producers;

        @Param("loops")
        public String pool;
    }

    @State(Scope.Benchmark)
    public static class Arrivals {
        @Param("20000")
        public int rate;
    }

    @State(Scope.Benchmark)
    public static class Bursts {
        @Param("32")
        public int burst;
    }

    @Benchmark
    public void oneToOne(Turn turn, Think think) throws InterruptedException, ClassNotFoundException {
        take(turn, think, Topology.ONE_TO_ONE);
    }

    @Benchmark
    public void manyToOne(Turn turn, Think think) throws InterruptedException, ClassNotFoundException {
        take(turn, think, Topology.MANY_TO_ONE);
    }

    @Benchmark
    public void oneToMany(Turn turn, Think think) throws InterruptedException, ClassNotFoundException {
        take(turn, think, Topology.ONE_TO_MANY);
    }

    @Benchmark
    public void manyToMany(Turn turn, Think think) throws InterruptedException, ClassNotFoundException {
        take(turn, think, Topology.MANY_TO_MANY);
    }

    @Benchmark
    public void pingPong(Turn turn, Think think) throws InterruptedException, ClassNotFoundException {
        take(turn, think, Topology.PING_PONG);
    }

    @Benchmark
    public void requestReply(Turn turn, Think think) throws InterruptedException, ClassNotFoundException {
        take(turn, think, Topology.REQUEST_REPLY);
    }

    @Benchmark
    public void chain(Turn turn, Think think) throws InterruptedException, ClassNotFoundException {
        take(turn, think, Topology.CHAIN);
    }

    @Benchmark
    public void pairs(Turn turn, Think think) throws InterruptedException, ClassNotFoundException {
        take(turn, think, Topology.PAIRS);
    }

    @Benchmark
    public void workerPool(Turn turn, Jobs jobs, Think think) throws InterruptedException, ClassNotFoundException {
        end(turn, pool(jobs, think.work()).saturated(isOurs(), turn.nanos(), turn::collect));
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    public void poolAtRate(Turn turn, Jobs jobs, Arrivals arrivals)
            throws InterruptedException, ClassNotFoundException {
        end(turn, pool(jobs, Work.NONE).atRate(arrivals.rate, turns++, turn.nanos(), turn::collect));
    }

    @Benchmark
    public void bursts(Turn turn, Jobs jobs, Think think, Bursts bursts)
            throws InterruptedException, ClassNotFoundException {
        end(turn, pool(jobs, Work.NONE).inBursts(bursts.burst, think.work(), isOurs(), turn.nanos(), turn::collect));
    }

    private void take(Turn turn, Think think, Topology shape) throws InterruptedException, ClassNotFoundException {
        ChannelNetwork<?> network = network();
        var traffic = new Traffic(workers, think.work(), think.work());
        shape.wire(workers, traffic, network);
        end(turn, traffic.run(network, isOurs(), turn.nanos(), turn::collect));
    }

    private PoolWorkload pool(Jobs jobs, Work think) throws ClassNotFoundException {
        return new PoolWorkload(
                jobs.producers,
                workers,
                think,
                Work.of(jobs.job),
                jobs.pool.equals(ChannelSuite.EXECUTOR) ? executor() : PoolWorkload.ofLoops(network()));
    }

    /** With new channels each time, so that a fork's score does not rest on one lucky place in memory. */
    private ChannelNetwork<?> network() throws ClassNotFoundException {
        if (contender().isPresent()) {
            return contender().orElseThrow().network(Capacity.named(capacity), ThreadKind.named(kind));
        }
        UsersQueue queues = usersQueue();
        return new ThreadNetwork<>(ThreadKind.named(kind), _ -> new QueuePipe(queues.create()));
    }

    private Function<Traffic.Ends, Traffic.Workers> executor() throws ClassNotFoundException {
        BlockingQueue<Runnable> queue = contender().isPresent()
                ? contender().orElseThrow().queue(Capacity.named(capacity))
                : usersQueue().create();
        return ends -> new ExecutorWorkers(ThreadKind.named(kind), queue, ends);
    }

    private void end(Turn turn, SelfTimed.Report report) throws ClassNotFoundException {
        turn.end(contender().isPresent() ? report : usersQueue().warnIfUnlike(report));
    }

    private Optional<ChannelContender> contender() {
        return ChannelContender.labelled(impl);
    }

    private UsersQueue usersQueue() throws ClassNotFoundException {
        return new UsersQueue(impl, Capacity.named(capacity));
    }

    private boolean isOurs() {
        return contender().filter(ChannelContender::isOurs).isPresent();
    }
}
