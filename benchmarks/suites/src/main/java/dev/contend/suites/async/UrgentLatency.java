package dev.contend.suites.async;

import dev.contend.agent.SelfTimed;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** A foreground and background system: one urgent handler beside computations that never wait. */
final class UrgentLatency {
    private static final long MEAN_GAP_NANOS = 1_000_000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final CoreSharing sharing;
    private final int computations;
    private final long burstNanos;

    UrgentLatency(CoreSharing sharing, int computations, long burstNanos) {
        this.sharing = sharing;
        this.computations = computations;
        this.burstNanos = burstNanos;
    }

    /** The score is the mean time from when an event was due until its handler ran. */
    SelfTimed.Report run(long nanos, Consumer<Histogram> latencies) throws InterruptedException {
        var alerts = new UrgentEvents(nanos, MEAN_GAP_NANOS, random);
        List<Computation> background =
                Stream.generate(Computation::new).limit(computations).toList();
        sharing.run(alerts, background, burstNanos);
        double micros = (double) alerts.elapsedNanos() / 1e3;
        long steps = background.stream().mapToLong(Computation::verifiedSteps).sum();

        Histogram waits = alerts.verifiedLatencies();
        long events = waits.getTotalCount();
        latencies.accept(waits);
        var report = new SelfTimed.Report(events, (double) alerts.lateNanos(), events)
                .with("background", (double) steps / micros, "ops/us");
        if (steps == 0) {
            return report.warn("the computations never ran in a turn, so the handler met no competition");
        }
        return alerts.wereStarved()
                ? report.warn("the handler had to wait for the end of the turn, so its waits depend on --turn")
                : report;
    }
}
