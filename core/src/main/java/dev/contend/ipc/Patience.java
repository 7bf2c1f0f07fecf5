package dev.contend.ipc;

import dev.contend.internal.Waiter;
import dev.contend.sync.Semaphore;
import java.time.Duration;

/** How long one call may wait, over all its steps. */
record Patience(Waiter.Kind kind, long deadline) {
    static final Patience ENDLESS = new Patience(Waiter.Kind.INTERRUPTIBLE, 0);

    static Patience of(Duration timeout) {
        return new Patience(Waiter.Kind.TIMED, System.nanoTime() + Math.max(Waiter.nanos(timeout), 0));
    }

    boolean isSpent() {
        return kind == Waiter.Kind.TIMED && nanosLeft() <= 0;
    }

    Waiter waiter(Object blocker) {
        return new Waiter(blocker, kind, nanosLeft());
    }

    boolean acquire(Semaphore turn) throws InterruptedException {
        if (kind == Waiter.Kind.TIMED) {
            return turn.tryAcquire(Duration.ofNanos(nanosLeft()));
        }
        turn.acquire();
        return true;
    }

    private long nanosLeft() {
        return deadline - System.nanoTime();
    }
}
