package dev.contend.sync;

/** What {@link BargingMutex} and {@link BargingSemaphore} agree on: how long to compete, and when overtaking ends. */
final class BargingPolicy {
    /** The promised bound. A hand-over may idle the primitive for one wake-up, which is a few percent of this. */
    static final int PATIENCE_NANOS = 1_000_000;

    /** About what it costs to park and be woken; spinning for longer cannot pay. */
    static final int SPIN_NANOS = 20_000;

    /** The longest that a release may go unnoticed. Operating systems round shorter sleeps up to about this. */
    static final long NAP_NANOS = 50_000;

    /** Missing a release or two may be bad luck, and leaving for that would idle a core. */
    static final int MISSES_WHEN_SATURATED = 4;

    /**
     * Keeps the clock's cost for each section far below a nanosecond. It is also how many sections late the hand-over
     * can be, if they suddenly turn long while the waiter cannot run.
     */
    private static final int MOST_SECTIONS_PER_CLOCK_READ = 256;

    /** How a contender's spin ended. */
    enum Contest {
        WON,
        /** Others take it again as fast as it is released. */
        SATURATED,
        HELD
    }

    private BargingPolicy() {}

    /** How many sections may pass before the clock is read again. At a steady pace that overshoots by an eighth at most. */
    static int clockStride(int sectionsSoFar) {
        return Math.clamp(sectionsSoFar / 8, 1, MOST_SECTIONS_PER_CLOCK_READ);
    }
}
