package dev.contend.ipc;

import dev.contend.internal.Deadline;
import dev.contend.internal.Waiter;
import dev.contend.sync.Semaphore;
import java.util.function.BooleanSupplier;

/**
 * Waits for a file lock by trying again and again. The kernel's own wait takes one lock, not any of several, and Java
 * can cancel it only by closing the file, which gives up every lock that the process has on it.
 */
final class LockPoller {
    private static final long FIRST_NAP_NANOS = 50_000;

    /** Trades how late a long wait ends against its processor time. */
    private static final long LONGEST_NAP_NANOS = 10_000_000;

    private final Semaphore head = Semaphore.fair(1);

    /** Returns whether the attempt succeeded in time. One thread polls, and the others wait in line. */
    boolean await(BooleanSupplier attempt, Deadline deadline) throws InterruptedException {
        if (!Io.acquire(head, deadline)) {
            return false;
        }
        try {
            Waiter waiter = deadline.newWaiter(this);
            for (long nap = FIRST_NAP_NANOS; !attempt.getAsBoolean(); nap = Math.min(2 * nap, LONGEST_NAP_NANOS)) {
                waiter.expectTimer();
                waiter.parkAtMost(nap);
                if (!waiter.isWaiting()) {
                    waiter.finishInterruptibly();
                    return false;
                }
            }
            return true;
        } finally {
            head.release();
        }
    }
}
