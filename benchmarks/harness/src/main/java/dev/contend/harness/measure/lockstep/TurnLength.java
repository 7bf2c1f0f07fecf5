package dev.contend.harness.measure.lockstep;

import dev.contend.harness.measure.plan.PlanEntry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** How long a benchmark's turns must be for JMH's score to be that of a long iteration. */
final class TurnLength {
    /** JMH's own default before 1.21, and what most jars ask for. */
    private static final long LONGEST_NANOS = 1_000_000_000;

    /** A turn overruns by its set-up and its last operation, which should be a small part of it. */
    private static final int OVERRUNS = 4;

    /** JMH before 1.32 drops a batch that the end of the turn cuts short, which is then 5% at most. */
    private static final int BATCHES = 20;

    /**
     * JMH adds up each thread's own rate, timed from when that thread first gets a core. One that gets only a time slice
     * or two seems to have had a core throughout. This is about twenty slices.
     */
    private static final long NANOS_FOR_EACH_THREAD_OF_A_CORE = 60_000_000;

    private static final long LONGEST_NANOS_FOR_THREADS = 10 * LONGEST_NANOS;

    /** A stall or a cold start lengthens one or two turns, and not this many. */
    private static final int REMEMBERED = 3;

    private final PlanEntry entry;
    private final Deque<Long> needs = new ArrayDeque<>(List.of(0L));

    TurnLength(PlanEntry entry) {
        this.entry = entry;
    }

    void add(Duration length, Duration elapsed, double operations) {
        long need = OVERRUNS * elapsed.minus(length).toNanos();
        if (entry.benchmark().batchSize() > 1) {
            need = Math.max(need, (long) (BATCHES * (double) elapsed.toNanos() * entry.threads() / operations));
        }
        needs.addLast(Math.min(need, LONGEST_NANOS));
        if (needs.size() > REMEMBERED) {
            needs.removeFirst();
        }
    }

    Duration atLeast(Duration planned) {
        if (!entry.pace().elastic()) {
            return planned;
        }
        long forThreads = entry.threads() > entry.cores()
                ? Math.min(NANOS_FOR_EACH_THREAD_OF_A_CORE * entry.threads() / entry.cores(), LONGEST_NANOS_FOR_THREADS)
                : 0;
        long nanos = Math.max(forThreads, Collections.min(needs));
        return Duration.ofMillis(Math.max(planned.toMillis(), nanos / 1_000_000));
    }
}
