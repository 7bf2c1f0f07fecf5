package dev.contend.suites.channel;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WindowTimer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;

/** The elements of one turn. An operation is one element crossing one channel. */
final class Traffic {
    /** For all workers together: a millisecond's work for the fastest receiver, and some ten for the slowest. */
    private static final int BACKLOG = 1 << 17;

    /** For each sender: more than the profiles' largest buffer. */
    private static final int LEAST_BACKLOG = 1 << 12;

    private final WindowTimer windowTimer = new WindowTimer();
    private final List<Flow> flows = new ArrayList<>();
    private final int backlog;
    private int shares;
    private boolean relayed;

    Traffic(int workers) {
        backlog = Math.max(LEAST_BACKLOG, Integer.highestOneBit(BACKLOG / workers));
    }

    Flow flow(int senders, int receivers) {
        Flow flow = receivers == 1
                ? new SoleFlow(senders, backlog, windowTimer)
                : new SharedFlow(senders, receivers, backlog, windowTimer);
        flows.add(flow);
        shares += receivers == 1 ? senders : receivers;
        return flow;
    }

    /** For a worker that passes elements on: counts each, and says whether more is to come. */
    Predicate<Element> relay() {
        relayed = true;
        MeasurementWindow window = windowTimer.newWindow();
        return message -> {
            if (message == Element.END) {
                return false;
            }
            window.count();
            return true;
        };
    }

    /** Runs the workers that have been wired to the network, and verifies what arrived. */
    SelfTimed.Report run(ChannelNetwork<?> network, boolean ours, long nanos, Consumer<Histogram> latencies)
            throws InterruptedException {
        WindowResult measured = windowTimer.measureWithLatencyPhase(nanos, network.start());
        for (Flow flow : flows) {
            flow.verify();
            flow.receivers().forEach(receiver -> latencies.accept(receiver.latencies));
        }
        SelfTimed.Report report = measured.report();
        if (shares > 1 && !relayed) {
            report = measured.withFairness(report);
        }
        return ours ? measured.waits().addTo(report) : report;
    }
}
