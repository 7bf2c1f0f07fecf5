package dev.contend.sync;

import dev.contend.internal.WaitCounter;

/**
 * Counts, over the whole JVM, how Contend's primitives wait. It is for measuring: while it is on, every park and wake-up
 * writes shared memory.
 *
 * @param parks how often a thread asked to be descheduled
 * @param wakeUps how often a parked thread was made to run again
 * @param signals how often a party of a barrier wrote something that another party waits to see
 */
public record WaitStatistics(long parks, long wakeUps, long signals) {
    /** Sets every count to zero and counts from now on. */
    public static void start() {
        WaitCounter.start();
    }

    /** Stops counting, and returns the counts since the start. */
    public static WaitStatistics stop() {
        WaitCounter.stop();
        return new WaitStatistics(WaitCounter.PARKS.total(), WaitCounter.WAKE_UPS.total(), WaitCounter.SIGNALS.total());
    }
}
