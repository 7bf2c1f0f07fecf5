package dev.contend.suites.channel;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WindowTimer;
import dev.contend.suites.worker.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The elements of one turn, and the work that is done for each. An operation is one element crossing one channel. */
final class Traffic {
    /** For all workers together: a millisecond's work for the fastest receiver, and some ten for the slowest. */
    private static final int BACKLOG = 1 << 17;

    /** For each sender: more than the profiles' largest buffer. */
    private static final int LEAST_BACKLOG = 1 << 12;

    /** A turn ends by draining its channels, so the receivers' work for all that is on its way is held to this. */
    private static final double MOST_WORK_QUEUED_NANOS = 200e6;

    final WindowTimer windowTimer = new WindowTimer();

    private final List<Flow> flows = new ArrayList<>();
    private final int backlog;
    private final Work think;
    private final Work job;
    private int shares;
    private boolean relayed;

    /** What the workers of a flow send, and what takes the elements that they receive. */
    record Ends(List<Sender> senders, List<Predicate<Element>> receivers) {}

    /** Workers that have been wired to channels. */
    interface Workers {
        WindowTimer.Ending start() throws InterruptedException;
    }

    /** Senders do {@code think} before each element, and the others do {@code job} with each. */
    Traffic(int workers, Work think, Work job) {
        this.think = think;
        this.job = job;
        backlog = Math.max(LEAST_BACKLOG, Integer.highestOneBit(BACKLOG / workers));
    }

    Ends flow(int senders, int receivers) {
        int affordable = Integer.highestOneBit((int) Math.min(backlog, MOST_WORK_QUEUED_NANOS / senders / job.nanos()));
        int limit = Math.max(NumberingSender.RECEIPTS, affordable);
        Flow flow = receivers == 1
                ? new SoleFlow(senders, limit, windowTimer)
                : new SharedFlow(senders, receivers, limit, windowTimer);
        flows.add(flow);
        shares += receivers == 1 ? senders : receivers;
        return new Ends(
                flow.senders().stream().map(this::thinking).toList(),
                flow.receivers().stream().map(this::working).toList());
    }

    /** For a client, which gets its own elements back from a server. */
    Ends roundTrips(int client) {
        var flow = new SoleFlow(client, 1, backlog, windowTimer);
        flows.add(flow);
        return new Ends(List.of(thinking(flow.senders().getFirst())), List.copyOf(flow.receivers()));
    }

    /** For a worker that passes on the elements of so many senders: counts each, and says whether more is to come. */
    Predicate<Element> relay(int senders) {
        relayed = true;
        MeasurementWindow window = windowTimer.newWindow();
        var sending = new AtomicInteger(senders);
        return working(message -> {
            if (message == Element.END) {
                return sending.decrementAndGet() > 0;
            }
            window.count();
            return true;
        });
    }

    private Sender thinking(Sender sender) {
        return think.isNone()
                ? sender
                : new Sender.Forwarding(sender) {
                    @Override
                    public @Nullable Element next() {
                        think.run();
                        return super.next();
                    }
                };
    }

    /** The job comes first, so that an element's latency includes it. */
    private Predicate<Element> working(Predicate<Element> receiver) {
        return job.isNone()
                ? receiver
                : message -> {
                    if (message != Element.END) {
                        job.run();
                    }
                    return receiver.test(message);
                };
    }

    /** Runs the workers as fast as they can, and verifies what arrived. */
    SelfTimed.Report run(Workers workers, boolean ours, long nanos, Consumer<Histogram> latencies)
            throws InterruptedException {
        WindowResult measured = windowTimer.measureWithLatencyPhase(nanos, workers.start());
        verify(latencies);
        SelfTimed.Report report = measured.report();
        if (shares > 1 && !relayed) {
            report = measured.withFairness(report);
        }
        return ours ? measured.waits().addTo(report) : report;
    }

    /** Once all workers have ended. Gives each receiver's latencies. */
    void verify(Consumer<Histogram> latencies) {
        for (Flow flow : flows) {
            flow.verify();
            flow.receivers().forEach(receiver -> latencies.accept(receiver.latencies));
        }
    }
}
