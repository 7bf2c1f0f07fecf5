package dev.contend.suites.worker;

import dev.contend.agent.SelfTimed;
import dev.contend.harness.model.MetricDescriptor;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;

/**
 * Requests that fall due at random, whether or not the last has been served. A closed loop would leave out those that
 * pile up behind a slow one. One thread follows it, from when it is made.
 */
public final class ArrivalSchedule {
    /** Waits shorter than this are spun or yielded away, since a timed park overshoots by about as much. */
    private static final long PARK_MARGIN_NANOS = 200_000;

    private final SplittableRandom random;
    private final double meanGap;
    private final boolean hasOwnCore;
    private long due = System.nanoTime();

    /** @param hasOwnCore whether the thread may spin, since no other needs its core */
    public ArrivalSchedule(double perSecond, long seed, boolean hasOwnCore) {
        random = new SplittableRandom(seed);
        meanGap = 1e9 / perSecond;
        this.hasOwnCore = hasOwnCore;
    }

    /** Waits until the next request is due. False if the window has closed first. */
    @SuppressWarnings("ThreadPriorityCheck") // Threads that share a core must let each other meet their schedules.
    public boolean awaitNext(BooleanSupplier isOn) {
        advance();
        while (isOn.getAsBoolean()) {
            long early = due - System.nanoTime();
            if (early <= 0) {
                return true;
            } else if (early > 2 * PARK_MARGIN_NANOS) {
                // In slices, to notice the end of the window.
                LockSupport.parkNanos(Math.min(early - PARK_MARGIN_NANOS, 5 * PARK_MARGIN_NANOS));
            } else if (hasOwnCore) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
        }
        return false;
    }

    /** When the latest request fell due, on the clock of {@link System#nanoTime}. */
    public long due() {
        return due;
    }

    /** Records the requests that are still queued with their wait so far. Serving them all could take minutes. */
    public void abandon(Histogram latencies) {
        for (long now = System.nanoTime(); due - now < 0; advance()) {
            latencies.recordValue(now - due);
        }
    }

    private void advance() {
        due += 1 + (long) (meanGap * random.nextExponential());
    }

    /**
     * The score is the median latency: a stall of a millisecond delays hundreds of requests by ten thousand times their
     * usual wait, so a few would decide the mean. Processor time and fairness would only reflect the pacing.
     *
     * @param served how many of the requests in {@code latencies} were not abandoned
     */
    public static SelfTimed.Report report(Histogram latencies, long served) {
        long requests = latencies.getTotalCount();
        // A coarse clock can read no time at all.
        double median = (double) Math.max(1, latencies.getValueAtPercentile(50));
        var report = new SelfTimed.Report(requests, median * (double) requests, served)
                .with(MetricDescriptor.LATENCY_MEAN, latencies.getMean(), "ns");
        return served * 10 < requests * 9
                ? report.warn(
                        "did not keep up with the rate, so its waits grow with the turn and are only lower bounds")
                : report;
    }
}
