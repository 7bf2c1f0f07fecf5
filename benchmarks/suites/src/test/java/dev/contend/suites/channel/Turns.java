package dev.contend.suites.channel;

import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.Work;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** Runs workloads for tests. */
final class Turns {
    static final long NANOS = 2_000_000;
    static final Work WORK = Work.of("50ns");

    private Turns() {}

    /** Takes turns until one has timed an element, which on a loaded machine the first may not. Each is verified. */
    static <N extends ChannelNetwork<?>> Histogram untilTimed(
            int workers, Supplier<N> networks, BiConsumer<Traffic, N> wiring) throws InterruptedException {
        Histogram latencies = Turn.newHistogram();
        for (long nanos = NANOS; latencies.getTotalCount() == 0; nanos *= 2) {
            var traffic = new Traffic(workers, WORK, WORK);
            N network = networks.get();
            wiring.accept(traffic, network);
            traffic.run(network, false, nanos, latencies::add);
        }
        return latencies;
    }

    static Histogram untilTimed(Topology shape, int workers, Supplier<ChannelNetwork<?>> networks)
            throws InterruptedException {
        return untilTimed(workers, networks, (traffic, network) -> shape.wire(workers, traffic, network));
    }
}
