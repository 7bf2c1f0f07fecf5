package dev.contend.suites.mutex;

import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.Turn;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;

/** One worker of the workload, in the three ways that it can be driven. */
final class MutexWorker {
    /** Waits shorter than this are spun or yielded away, since a timed park overshoots by about as much. */
    private static final long PARK_MARGIN_NANOS = 200_000;

    final Histogram latencies = Turn.newHistogram();

    private final LockAdapter adapter;
    private final GuardedCounters counters;
    private final int think;
    private final int writePercent;
    private final long seed;

    /** Totals over all its windows. A window keeps its running counts in objects of its own thread. */
    private long writes;

    private long waitedNanos;

    MutexWorker(LockAdapter adapter, GuardedCounters counters, int think, int writePercent, long seed) {
        this.adapter = adapter;
        this.counters = counters;
        this.think = think;
        this.writePercent = writePercent;
        this.seed = seed;
    }

    long writes() {
        return writes;
    }

    /** The sum of the latencies since this was last called; the histogram has only their rounded values. */
    long takeWaitedNanos() {
        long waited = waitedNanos;
        waitedNanos = 0;
        return waited;
    }

    /** As fast as it can: reading no clock while the score is taken, and timing every acquisition in the latency phase. */
    void closedLoop(MeasurementWindow window) {
        var section = new TimedSection();
        end(section, timed(window, section, untimed(window)));
    }

    private long untimed(MeasurementWindow window) {
        long done = 0;
        while (window.isOn()) {
            operate(done, counters, counters);
            GuardedCounters.burn(think);
            window.completed(++done);
        }
        return done;
    }

    private long timed(MeasurementWindow window, TimedSection section, long doneBefore) {
        long done = doneBefore;
        while (window.isLatencyPhase()) {
            section.serve(done, System.nanoTime());
            GuardedCounters.burn(think);
            window.completed(++done);
        }
        return done;
    }

    /**
     * Serves requests that arrive at random, so many nanoseconds apart on average, and times each from when it was due.
     * A closed loop would leave out the requests that pile up behind a slow one.
     */
    void paced(MeasurementWindow window, double meanGap, boolean hasOwnCore) {
        var random = new SplittableRandom(seed);
        var section = new TimedSection();
        long done = 0;
        long due = System.nanoTime() + (long) (meanGap * random.nextExponential());
        while (window.isOn()) {
            long early = due - System.nanoTime();
            if (early <= 0) {
                section.serve(done, due);
                window.completed(++done);
                due += (long) (meanGap * random.nextExponential());
            } else {
                idle(early, hasOwnCore);
            }
        }
        // Requests still queued count with their wait so far. Serving them all could take a slow lock minutes.
        for (long now = System.nanoTime(); due - now < 0; due += 1 + (long) (meanGap * random.nextExponential())) {
            section.record(now - due);
        }
        end(section, done);
    }

    @SuppressWarnings("ThreadPriorityCheck") // Workers that share a core must let each other meet their schedules.
    private static void idle(long nanos, boolean hasOwnCore) {
        if (nanos > 2 * PARK_MARGIN_NANOS) {
            // In slices, to notice the end of the window.
            LockSupport.parkNanos(Math.min(nanos - PARK_MARGIN_NANOS, 5 * PARK_MARGIN_NANOS));
        } else if (hasOwnCore) {
            Thread.onSpinWait();
        } else {
            Thread.yield();
        }
    }

    private void end(TimedSection section, long done) {
        writes += writesAmong(done);
        latencies.add(section.waits);
        waitedNanos += section.waited;
    }

    /** Writes are spread evenly among the reads. */
    private void operate(long number, Runnable write, BooleanSupplier read) {
        if (writePercent == 100 || writesAmong(number + 1) > writesAmong(number)) {
            adapter.write(write);
        } else if (!adapter.read(read)) {
            throw new AssertionError("exclusion was broken: a reader saw half of a write");
        }
    }

    private long writesAmong(long operations) {
        return operations * writePercent / 100;
    }

    /** Made by the worker's own thread, which puts it on no other worker's cache lines. */
    private final class TimedSection implements Runnable, BooleanSupplier {
        final Histogram waits = Turn.newHistogram();
        long waited;
        private long enteredAt;

        void serve(long number, long since) {
            operate(number, this, this);
            record(Math.max(0, enteredAt - since));
        }

        void record(long nanos) {
            waits.recordValue(nanos);
            waited += nanos;
        }

        @Override
        public void run() {
            enteredAt = System.nanoTime();
            counters.run();
        }

        @Override
        public boolean getAsBoolean() {
            enteredAt = System.nanoTime();
            return counters.getAsBoolean();
        }
    }
}
