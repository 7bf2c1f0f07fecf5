package dev.contend.ipc;

import dev.contend.internal.Deadline;
import dev.contend.internal.SpinPolicy;
import dev.contend.sync.Semaphore;
import java.util.function.BooleanSupplier;

/** The threads that wait at one side of a channel. Only the first of them spins, and then listens for the signal. */
final class EndpointWaiters {
    /**
     * Waking a peer takes two threads' wake-ups, which outlasts a {@link SpinPolicy}. Two ends that have parked once would go
     * on parking in turn, a hundred times slower than before. So after a wait as short as this, the next yields for up to half of this.
     */
    private static final long BRISK_NANOS = 500_000;

    private final Semaphore head = Semaphore.fair(1);
    private final SpinPolicy spinPolicy = SpinPolicy.forPartner(true);
    private final WakeupSignal signal;
    private final Runnable askForRing;

    /** Shared without synchronisation. A lost update costs one wrong choice. */
    private boolean brisk;

    EndpointWaiters(WakeupSignal signal, Runnable askForRing) {
        this.signal = signal;
        this.askForRing = askForRing;
    }

    /** Repeats an attempt until it succeeds, and returns false if the time is up first. */
    boolean await(BooleanSupplier attempt, Deadline deadline) throws InterruptedException {
        if (deadline.hasPassed() || !Io.acquire(head, deadline)) {
            return false;
        }
        try {
            return awaitAtOnce(attempt, deadline);
        } finally {
            head.release();
        }
    }

    /** The same, without standing in line. */
    boolean awaitAtOnce(BooleanSupplier attempt, Deadline deadline) throws InterruptedException {
        if (spinPolicy.until(attempt)) {
            return true;
        }
        long began = System.nanoTime();
        boolean succeeded = (brisk && SpinPolicy.stayAwake(BRISK_NANOS / 2, true, attempt))
                || signal.await(askForRing, attempt, deadline);
        brisk = succeeded && System.nanoTime() - began < BRISK_NANOS;
        return succeeded;
    }
}
