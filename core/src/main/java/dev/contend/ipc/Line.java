package dev.contend.ipc;

import dev.contend.internal.Linger;
import dev.contend.sync.Semaphore;
import java.util.function.BooleanSupplier;

/** The threads that wait at one side of a channel. Only the first of them lingers, and then listens for the bell. */
final class Line {
    private final Semaphore head = Semaphore.fair(1);
    private final Linger linger = new Linger(true);
    private final Bell bell;
    private final Runnable askForRing;

    Line(Bell bell, Runnable askForRing) {
        this.bell = bell;
        this.askForRing = askForRing;
    }

    /** Repeats an attempt until it succeeds, and returns false if the time is up first. */
    boolean await(BooleanSupplier attempt, Patience patience) throws InterruptedException {
        if (patience.isSpent() || !patience.acquire(head)) {
            return false;
        }
        try {
            return awaitAtOnce(attempt, patience);
        } finally {
            head.release();
        }
    }

    /** The same, without standing in line. */
    boolean awaitAtOnce(BooleanSupplier attempt, Patience patience) throws InterruptedException {
        return linger.until(attempt) || bell.await(askForRing, attempt, patience);
    }
}
