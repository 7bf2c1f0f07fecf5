package dev.contend.suites.async;

import dev.contend.suites.worker.Turn;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;

/**
 * One turn's urgent events, and their handler. Their times are fixed beforehand, so those that fall due during a stall
 * each count their own wait. The turn's clock starts when somebody first looks at it.
 */
final class UrgentEvents {
    private static final long NOT_STARTED = Long.MIN_VALUE;

    private final AtomicLong origin = new AtomicLong(NOT_STARTED);
    private final Histogram latencies = Turn.newHistogram();
    private final long turnNanos;
    private final long[] due;
    private int handled;
    private int handledAfterTheTurn;
    private long lateNanos;

    /** At random times, so that they keep no step with the computation. */
    UrgentEvents(long turnNanos, long meanGapNanos, SplittableRandom random) {
        this.turnNanos = turnNanos;
        due = random.longs(Math.max(1, turnNanos / meanGapNanos), 0, turnNanos)
                .sorted()
                .toArray();
    }

    long elapsedNanos() {
        if (origin.get() == NOT_STARTED) {
            origin.compareAndSet(NOT_STARTED, System.nanoTime());
        }
        long began = origin.get();
        return System.nanoTime() - began;
    }

    boolean isTurnOn() {
        return elapsedNanos() < turnNanos;
    }

    boolean hasNext() {
        return handled < due.length;
    }

    Duration untilNext() {
        return Duration.ofNanos(Math.max(0, due[handled] - elapsedNanos()));
    }

    /** Handles the next event, which must be due, and all others that are. */
    void handle() {
        do {
            long late = elapsedNanos() - due[handled++];
            if (late < 0) {
                throw new AssertionError("the handler ran " + -late + " ns early");
            }
            latencies.recordValue(late);
            lateNanos += late;
            handledAfterTheTurn += isTurnOn() ? 0 : 1;
        } while (hasNext() && due[handled] <= elapsedNanos());
    }

    Histogram verifiedLatencies() {
        if (hasNext()) {
            throw new AssertionError(due.length - handled + " urgent events were never handled");
        }
        return latencies;
    }

    /** Whether nearly all had to wait until the computations stopped, so that a longer turn would give longer waits. */
    boolean wereStarved() {
        return handledAfterTheTurn > 0.8 * due.length;
    }

    long lateNanos() {
        return lateNanos;
    }
}
