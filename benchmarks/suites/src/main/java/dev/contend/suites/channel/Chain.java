package dev.contend.suites.channel;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.Work;
import dev.contend.suites.worker.WorkerHost;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.HdrHistogram.Histogram;

/** The workload {@code chain} with buffered channels, for a suite that runs its workers on something else than threads. */
public final class Chain {
    private final Function<Capacity, ChannelNetwork<?>> networks;
    private final boolean ours;

    private Chain(Function<Capacity, ChannelNetwork<?>> networks, boolean ours) {
        this.networks = networks;
        this.ours = ours;
    }

    public static Chain ofChannels(WorkerHost host) {
        return new Chain(size -> new ThreadNetwork<>(host, _ -> ContendPipe.of(size)), true);
    }

    public static Chain ofArrayQueues(WorkerHost host) {
        return ofQueues(host, ArrayBlockingQueue::new);
    }

    public static Chain ofLinkedQueues(WorkerHost host) {
        return ofQueues(host, LinkedBlockingQueue::new);
    }

    private static Chain ofQueues(WorkerHost host, IntFunction<BlockingQueue<Element>> queues) {
        return new Chain(size -> new ThreadNetwork<>(host, _ -> new QueuePipe(queues.apply(size.elements()))), false);
    }

    public static Chain ofKotlinOnOneThread() {
        return new Chain(KotlinNetwork::onOneThread, false);
    }

    public static Chain ofKotlinOnItsPool() {
        return new Chain(size -> new KotlinNetwork(size, false), false);
    }

    /** One verified turn. */
    public SelfTimed.Report run(int workers, int capacity, Work think, long nanos, Consumer<Histogram> latencies)
            throws InterruptedException {
        var traffic = new Traffic(workers, think, think);
        ChannelNetwork<?> network = networks.apply(new Capacity(capacity));
        Topology.CHAIN.wire(workers, traffic, network);
        return traffic.run(network, ours, nanos, latencies);
    }
}
