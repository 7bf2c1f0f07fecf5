package dev.contend.ipc;

import dev.contend.internal.Deadline;
import dev.contend.internal.Interrupts;
import dev.contend.internal.Waiter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** Where a few threads sleep until there is news from another process. */
final class WakeupSignal {
    private final List<Waiter> sleepers = new CopyOnWriteArrayList<>();

    /**
     * Repeats an attempt after each ring, and returns whether it succeeded in time.
     *
     * @param askForRing runs before each attempt, so that no change after that attempt goes unrung
     */
    boolean await(Runnable askForRing, BooleanSupplier attempt, Deadline deadline) throws InterruptedException {
        while (true) {
            Waiter waiter = deadline.newWaiter(this);
            sleepers.add(waiter);
            try {
                askForRing.run();
                if (attempt.getAsBoolean()) {
                    return true;
                }
                while (waiter.isWaiting()) {
                    // The wait is ended from outside, so a group of fibers is not stuck in it.
                    waiter.expectTimer();
                    waiter.park();
                }
            } finally {
                sleepers.remove(waiter);
            }
            waiter.finishInterruptibly();
            if (!waiter.isGranted()) {
                return false;
            }
        }
    }

    /** Waits for a condition, and keeps any interrupt for later. */
    boolean awaitUninterruptibly(BooleanSupplier condition, Deadline deadline) {
        return Interrupts.awaitRegardless(() -> await(() -> {}, condition, deadline));
    }

    void ring() {
        for (Waiter waiter : sleepers) {
            if (waiter.grant()) {
                waiter.wake();
            }
        }
    }
}
