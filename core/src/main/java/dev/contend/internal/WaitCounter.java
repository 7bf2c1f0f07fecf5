package dev.contend.internal;

import java.util.concurrent.atomic.LongAdder;

/** What the benchmarks count. While counting is off, as it is for everyone else, an event costs one read of a flag. */
@SuppressWarnings("ImmutableEnumChecker") // Each constant is a counter.
public enum WaitCounter {
    /** A thread asked to be descheduled. */
    PARKS,

    /** A parked thread was made to run again. */
    WAKE_UPS,

    /** A party of a barrier wrote something that another party waits to see. */
    SIGNALS;

    private static volatile boolean counting;

    private final LongAdder events = new LongAdder();

    static void load() {}

    /** Sets every count to zero and counts from now on. */
    public static void start() {
        for (WaitCounter tally : values()) {
            tally.events.reset();
        }
        counting = true;
    }

    public static void stop() {
        counting = false;
    }

    public void count() {
        if (counting) {
            events.increment();
        }
    }

    public long total() {
        return events.sum();
    }
}
