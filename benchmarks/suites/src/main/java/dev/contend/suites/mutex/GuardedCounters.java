package dev.contend.suites.mutex;

import java.util.function.BooleanSupplier;

/**
 * The data that the lock guards: two plain counters that a writer raises one after the other. Overlapping writers lose
 * an update, and a reader that overlaps a writer sees the two differ.
 */
final class GuardedCounters implements Runnable, BooleanSupplier {
    /** In the middle of the array, so that no contender gains or loses by sharing the counters' cache line. */
    private static final int FIRST = 16;

    private static final int SECOND = FIRST + 1;

    private final long[] counters = new long[SECOND + 1 + FIRST];
    private final Runnable hold;

    GuardedCounters(Runnable hold) {
        this.hold = hold;
    }

    /** The writer's section. */
    @Override
    public void run() {
        long next = counters[SECOND] + 1;
        counters[FIRST] = next;
        hold.run();
        counters[SECOND] = next;
    }

    /** The reader's section: whether it saw a whole state. */
    @Override
    public boolean getAsBoolean() {
        long second = counters[SECOND];
        hold.run();
        return counters[FIRST] == second;
    }

    void verify(long writes) {
        if (counters[FIRST] != writes || counters[SECOND] != writes) {
            throw new AssertionError(
                    "exclusion was broken: " + writes + " writes left the counter at " + counters[SECOND]);
        }
    }
}
