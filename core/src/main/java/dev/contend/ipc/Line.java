package dev.contend.ipc;

import dev.contend.internal.Hook;
import dev.contend.internal.Linger;
import dev.contend.internal.Waiter;
import dev.contend.sync.Semaphore;
import java.util.function.BooleanSupplier;

/** The threads that wait at one side of a channel. Only the first of them lingers, and then listens for the bell. */
final class Line {
    /**
     * Waking a peer takes two threads' wake-ups, which outlasts a {@link Linger}. Two ends that have parked once would go
     * on parking in turn, a hundred times slower than before. So after a wait as short as this, the next yields for longer.
     */
    private static final long BRISK_NANOS = 500_000;

    private static final long LONG_YIELD_NANOS = 250_000;

    private final Semaphore head = Semaphore.fair(1);
    private final Linger linger = new Linger(true);
    private final Bell bell;
    private final Runnable askForRing;

    /** Shared without synchronisation. A lost update costs one wrong choice. */
    private boolean brisk;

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
        if (linger.until(attempt)) {
            return true;
        }
        long began = System.nanoTime();
        boolean succeeded = (brisk && yieldUntil(attempt, began)) || bell.await(askForRing, attempt, patience);
        brisk = succeeded && System.nanoTime() - began < BRISK_NANOS;
        return succeeded;
    }

    private static boolean yieldUntil(BooleanSupplier attempt, long began) {
        if (!Thread.currentThread().isVirtual() && Hook.current().mayLinger()) {
            while (System.nanoTime() - began < LONG_YIELD_NANOS) {
                Waiter.stepAside();
                if (attempt.getAsBoolean()) {
                    return true;
                }
            }
        }
        return false;
    }
}
