package dev.contend.sync;

import dev.contend.internal.Waiter;

/**
 * The semaphore of {@link Semaphore#fair}. The first in line is always due, so permits are reserved for as long as
 * anyone waits, and a release passes them on.
 *
 * <p>It avoids convoys as {@link FairMutex} does. A thread that is first on arrival spins, so two threads need no
 * system call. A release that wakes a parked thread yields, so the line drains while the releaser is outside it.
 */
final class FairSemaphore extends QueuedSemaphore {
    /** Must outlast the wake-up of a thread on an idle core, or two threads that have parked once park for ever. */
    private static final int SPIN_NANOS = 100_000;

    FairSemaphore(int permits) {
        this(permits, SPIN_NANOS);
    }

    FairSemaphore(int permits, int spinNanos) {
        super(permits, spinNanos, null);
    }

    @Override
    boolean mayOvertake(long seen) {
        return false;
    }

    @Override
    boolean isFirstDue() {
        return true;
    }

    @Override
    long greetFirst() {
        return QUEUED | RESERVED;
    }

    @Override
    boolean await(int permits, Waiter.Kind kind, long timeoutNanos) throws InterruptedException {
        return awaitInLine(permits, kind, timeoutNanos);
    }

    @Override
    boolean awaitTurn(Request request) {
        Waiter waiter = request.waiter;
        if (isFirst(request)) {
            spinUntil(waiter::isGranted);
        }
        while (waiter.isWaiting()) {
            waiter.park();
        }
        return waiter.isGranted();
    }

    @Override
    void afterWakingHeir() {
        Waiter.stepAside();
    }
}
