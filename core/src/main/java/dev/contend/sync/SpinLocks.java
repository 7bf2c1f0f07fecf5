package dev.contend.sync;

import dev.contend.internal.Spin;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;

/**
 * The textbook spin locks, for comparison with {@link Mutex}.
 *
 * <p>Nobody wakes their waiters: they spin, and yield when that fails, so they use a core for as long as they wait. None
 * has conditions. The three that are first come, first served cannot give up a place in line, so they have neither
 * {@link Lock#lockInterruptibly} nor a timed {@code tryLock}. What a lock cannot do always throws {@link
 * UnsupportedOperationException}, even when the lock is free.
 *
 * <p>As with {@link Mutex}, locking by the owner and unlocking by anyone else throw {@link
 * IllegalMonitorStateException}.
 */
public final class SpinLocks {
    private SpinLocks() {}

    /** Returns a new test-and-set lock. It keeps no order; its waits can time out and be interrupted. */
    public static Lock testAndSet() {
        return new TestAndSetLock();
    }

    /**
     * Returns a new test-and-test-and-set lock with exponential back-off. It keeps no order; its waits can time out and
     * be interrupted.
     */
    public static Lock backoff() {
        return new BackoffLock();
    }

    /** Returns a new ticket lock: first come, first served, with all waiters watching one counter. */
    public static Lock ticket() {
        return new TicketLock();
    }

    /** Returns a new CLH lock: first come, first served, with each waiter watching its predecessor's node. */
    public static Lock clh() {
        return new ClhLock();
    }

    /** Returns a new MCS lock: first come, first served, with each waiter watching its own node. */
    public static Lock mcs() {
        return new McsLock();
    }

    /**
     * Swaps 1 into the flag until 0 comes back. Every attempt is a write, which takes the cache line from the owner too:
     * the baseline of Anderson, "The Performance of Spin Lock Alternatives for Shared-Memory Multiprocessors", 1990.
     */
    private static final class TestAndSetLock extends FlagLock {
        @Override
        boolean tryAcquire() {
            return testAndSet();
        }

        @Override
        int delay(int spent) {
            return Spin.pauseOrYield(spent, 1);
        }
    }

    /**
     * Writes to the flag only when it looks free (Rudolph and Segall, 1984), and after each failure stays away for a
     * random time that grows exponentially (Anderson, 1990). The owner keeps its cache line meanwhile, which buys
     * throughput with fairness.
     */
    private static final class BackoffLock extends FlagLock {
        /** About one trip of a cache line between cores; an earlier retry would meet the same owner. */
        private static final int SHORTEST_DELAY_PAUSES = 4;

        @Override
        boolean tryAcquire() {
            return looksFree() && testAndSet();
        }

        @Override
        int delay(int spent) {
            // On average as long as all earlier delays together, so the total doubles until yielding takes over.
            int jitter = ThreadLocalRandom.current().nextInt(2 * spent + SHORTEST_DELAY_PAUSES);
            return Spin.pauseOrYield(spent, SHORTEST_DELAY_PAUSES + jitter);
        }
    }
}
