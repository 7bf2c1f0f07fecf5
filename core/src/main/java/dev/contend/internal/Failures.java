package dev.contend.internal;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * The failures of things that run together: the first is thrown to whoever joins them, with the later ones suppressed.
 * One that nobody comes for goes to {@link UnjoinedFailures}.
 */
public final class Failures {
    private volatile @Nullable Throwable first;
    private @Nullable Thread failedThread;
    private boolean delivered;
    private int joiners;

    /** What a caller that cannot throw checked exceptions throws for {@code failure}. Throws errors itself. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException runtime ? runtime : new CompletionException(failure);
    }

    /** What a caller that cannot throw an interrupt throws for it. Sets the interrupt again. */
    public static CancellationException cancellation(String message, InterruptedException interrupt) {
        Thread.currentThread().interrupt();
        var cancellation = new CancellationException(message);
        cancellation.initCause(interrupt);
        return cancellation;
    }

    /** The interrupt that {@code thrown} is, or stands for where no checked exception could be thrown. */
    public static @Nullable InterruptedException interruptIn(Throwable thrown) {
        Throwable reason = thrown instanceof CancellationException ? thrown.getCause() : thrown;
        return reason instanceof InterruptedException interrupt ? interrupt : null;
    }

    /**
     * The failures in what a cancelled thread threw. Its answer to the interrupt is none, but carries those of its
     * clean-up and of what it had started.
     */
    public static List<Throwable> besideCancellation(Throwable thrown) {
        return interruptIn(thrown) == null
                ? List.of(thrown)
                : Arrays.stream(thrown.getSuppressed())
                        .flatMap(inner -> besideCancellation(inner).stream())
                        .toList();
    }

    /** Records a failure of the current thread. */
    @SuppressWarnings("ReferenceEquality") // Several may throw one exception, which cannot suppress itself.
    public synchronized void add(Throwable failure) {
        Throwable earlier = first;
        if (earlier == null) {
            first = failure instanceof Error ? failure : unchecked(failure);
            failedThread = Thread.currentThread();
            watchIfUnclaimed();
        } else if (failure != earlier && failure != earlier.getCause()) {
            earlier.addSuppressed(failure);
        }
    }

    public @Nullable Throwable first() {
        return first;
    }

    /** Says that a thread is waiting for the outcome, and will not leave before it calls {@link #deliver}. */
    public synchronized void expect() {
        joiners++;
    }

    /** A wait for the end, which returns false if its time ran out. */
    public interface Joining {
        boolean await() throws InterruptedException;
    }

    /** Waits as a joiner. If it returns true, the caller must {@link #deliver}. */
    public boolean await(Joining joining) throws InterruptedException {
        Waiter.checkInterrupt();
        expect();
        boolean over = false;
        try {
            over = joining.await();
            return over;
        } finally {
            if (!over) {
                leave();
            }
        }
    }

    private synchronized void leave() {
        joiners--;
        watchIfUnclaimed();
    }

    /** A joiner takes the outcome: the first failure, if there is one. */
    public synchronized @Nullable Throwable deliver() {
        joiners--;
        delivered = true;
        if (first != null) {
            UnjoinedFailures.forget(this);
        }
        return first;
    }

    private void watchIfUnclaimed() {
        if (first != null && joiners == 0 && !delivered) {
            UnjoinedFailures.watch(this);
        }
    }

    /**
     * Returns the call that reports the failure as uncaught, once, unless a joiner has it or, with time left, is waiting
     * for it. The call runs a user's handler, so it is to be made with no monitor held.
     */
    synchronized @Nullable Runnable takeReport(boolean lastChance) {
        UnjoinedFailures.forget(this);
        Throwable failure = first;
        Thread thread = failedThread;
        if (failure == null || thread == null || delivered || (joiners > 0 && !lastChance)) {
            return null;
        }
        delivered = true;
        // The thread has ended, and with that forgotten its group.
        return () -> Thread.currentThread().getThreadGroup().uncaughtException(thread, failure);
    }
}
