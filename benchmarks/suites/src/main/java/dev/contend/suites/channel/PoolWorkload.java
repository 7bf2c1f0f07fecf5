package dev.contend.suites.channel;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.ArrivalSchedule;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.Work;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Producers that feed workers through one channel, for one turn. */
final class PoolWorkload {
    private final Traffic traffic;
    private final Traffic.Ends ends;
    private final Function<Traffic.Ends, Traffic.Workers> wiring;

    /** @param wiring joins the producers to the workers */
    PoolWorkload(int producers, int workers, Work think, Work job, Function<Traffic.Ends, Traffic.Workers> wiring) {
        this.wiring = wiring;
        traffic = new Traffic(producers + workers, think, job);
        ends = traffic.flow(producers, workers);
    }

    /** Each worker is a loop that receives. */
    static Function<Traffic.Ends, Traffic.Workers> ofLoops(ChannelNetwork<?> network) {
        return ends -> {
            Topology.share(ends, network);
            return network;
        };
    }

    SelfTimed.Report saturated(boolean ours, long nanos, Consumer<Histogram> latencies) throws InterruptedException {
        return traffic.run(wiring.apply(ends), ours, nanos, latencies);
    }

    SelfTimed.Report inBursts(int burst, Work pause, boolean ours, long nanos, Consumer<Histogram> latencies)
            throws InterruptedException {
        return traffic.run(
                fedBy(ends.senders().stream()
                        .map(sender -> new BurstSender(sender, burst, pause))
                        .toList()),
                ours,
                nanos,
                latencies);
    }

    /** So many jobs a second fall due, and each is timed from then until it is done. */
    SelfTimed.Report atRate(int rate, long seed, long nanos, Consumer<Histogram> latencies)
            throws InterruptedException {
        int producers = ends.senders().size();
        List<PacedSender> paced = IntStream.range(0, producers)
                .mapToObj(index -> new PacedSender(
                        ends.senders().get(index),
                        (double) rate / producers,
                        (seed << 32) + index,
                        traffic.windowTimer::isOn))
                .toList();
        WindowResult measured = traffic.windowTimer.measure(nanos, fedBy(paced).start());
        Histogram all = Turn.newHistogram();
        traffic.verify(all::add);
        paced.forEach(sender -> all.add(sender.abandoned));
        SelfTimed.Report report = ArrivalSchedule.report(all, measured.allOperations());
        latencies.accept(all);
        return report;
    }

    private Traffic.Workers fedBy(List<? extends Sender> senders) {
        return wiring.apply(new Traffic.Ends(List.copyOf(senders), ends.receivers()));
    }
}
