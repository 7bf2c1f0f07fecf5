package dev.contend.suites.worker;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Holds workers back until each has a core of its own.
 *
 * <p>The scheduler often wakes two threads on one core and takes milliseconds to part them. Until then they do not
 * contend, and a lock runs at up to a thousand times its contended speed, which would swamp the score of a short turn.
 * Threads on one core pass a spinning barrier once in a time slice, so passing it many times shows them to be apart.
 */
final class CoreSpreader {
    private static final int PASSES = 50;

    /** Naps let threads on one core pass too, so the later passes have none. */
    private static final int PASSES_WITH_NAPS = 20;

    /** Longer than a nap takes. */
    private static final long PATIENCE_NANOS = 150_000;

    /** For a machine that is busy with something else. */
    private static final long TIME_LIMIT_NANOS = 30_000_000;

    private final int parties;
    private final AtomicLong arrivals = new AtomicLong();
    private final CountDownLatch apart;
    private volatile boolean abandoned;

    CoreSpreader(int parties) {
        this.parties = parties;
        apart = new CountDownLatch(parties);
    }

    /** Called by each worker. */
    void arrive() {
        for (long pass = 1; pass <= PASSES; pass++) {
            arrivals.incrementAndGet();
            long since = System.nanoTime();
            while (arrivals.get() < pass * parties && !abandoned) {
                if (pass <= PASSES_WITH_NAPS && System.nanoTime() - since > PATIENCE_NANOS) {
                    // A thread that wakes is put on an idle core at once, while one that spins must wait to be moved.
                    LockSupport.parkNanos(1);
                    since = System.nanoTime();
                }
            }
        }
        apart.countDown();
    }

    /** Called by whoever measures them. */
    void await() throws InterruptedException {
        abandoned = !apart.await(TIME_LIMIT_NANOS, TimeUnit.NANOSECONDS);
    }
}
