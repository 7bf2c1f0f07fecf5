package dev.contend.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One wait by one thread. Every primitive parks here, through the thread's {@link WaitHook}.
 *
 * <p>The waiting thread makes a waiter, publishes it and calls {@link #park} for as long as it {@link #isWaiting}.
 * Another thread ends the wait with {@link #grant} and then {@link #wake}; the two are separate so that the costly one
 * can be done outside a guard.
 *
 * <pre>
 * CANCELLABLE --+--> TIMED_OUT or INTERRUPTED    by the waiting thread, in park
 *               +--> GRANTED or ABORTED          by another thread
 *               +--> COMMITTED --> GRANTED       by another thread, as when a condition is signalled
 * </pre>
 *
 * Every arrow is a compare-and-set of one field. So either the granter learns that it came too late and keeps what it
 * offered, or the waiter receives it and its timeout or interrupt has no effect on this wait.
 *
 * <p>Two more bits of that field tell whether the thread is parked or has been woken, so that waking one that is not
 * parked costs no system call. A hand-over to a sleeper takes one atomic step on each side.
 */
public final class Waiter extends WaitQueue.Place<Waiter> {
    /** What can cancel a wait: nothing, an interrupt, or an interrupt or a timeout. */
    public enum Kind {
        UNINTERRUPTIBLE,
        INTERRUPTIBLE,
        TIMED
    }

    private static final int CANCELLABLE = 0;
    private static final int COMMITTED = 1;
    private static final int TIMED_OUT = 2;
    private static final int INTERRUPTED = 3;
    private static final int ABORTED = 4;

    /** This and every higher status; the excess is the grant's outcome. */
    private static final int GRANTED = 5;

    /** Stays set in a wait that ends while its thread sleeps, for whoever ended it to see. */
    private static final int PARKED = 1;

    private static final int WOKEN = 2;

    /** The status stands above those two bits. */
    private static final int STATUS_SHIFT = 2;

    /** A limit of {@link #parkAtMost} that is none. */
    public static final long FOR_EVER = Long.MAX_VALUE;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);

    static {
        // Loading a class takes memory, which may be gone by the time that a wake-up is counted.
        WaitCounter.load();
    }

    private final Thread thread = Thread.currentThread();
    private final WaitHook hook;
    private final Object blocker;
    private final Kind kind;
    private final long deadline;

    private volatile int state;

    /** An interrupt taken off the thread, which could not park otherwise, until {@link #finish} puts it back. */
    private boolean interruptDeferred;

    private boolean timerDue;

    /** What {@link #finish} throws after {@link #fail}. */
    private @Nullable VirtualMachineError error;

    /** Makes what {@link #finish} throws after an abort. */
    private @Nullable Supplier<? extends Throwable> abortion;

    /**
     * Begins a wait by the current thread.
     *
     * @param blocker what thread dumps name as the thing waited for
     * @param timeoutNanos counted from now; ignored unless the wait is {@link Kind#TIMED}
     */
    public Waiter(Object blocker, Kind kind, long timeoutNanos) {
        this(WaitHook.current(), blocker, kind, timeoutNanos);
    }

    /** Begins a wait that bypasses the hooks above {@code hook}, as a hook's own wait must. */
    public Waiter(WaitHook hook, Object blocker, Kind kind, long timeoutNanos) {
        this.hook = hook;
        this.blocker = blocker;
        this.kind = kind;
        // A very negative timeout would wrap round into the far future.
        this.deadline = kind == Kind.TIMED ? System.nanoTime() + Math.max(timeoutNanos, 0) : 0;
    }

    private static int statusIn(int state) {
        return state >>> STATUS_SHIFT;
    }

    private int status() {
        return statusIn(state);
    }

    /** Changes the status, unless it is past {@code latest}. */
    private boolean advance(int latest, int status) {
        int seen = state;
        while (statusIn(seen) <= latest) {
            int found =
                    (int) STATE.compareAndExchange(this, seen, (status << STATUS_SHIFT) | (seen & (PARKED | WOKEN)));
            if (found == seen) {
                return true;
            }
            seen = found;
        }
        return false;
    }

    /** Whether the wait has been neither granted nor cancelled. */
    public boolean isWaiting() {
        return status() <= COMMITTED;
    }

    /** Whether the wait has been neither granted, cancelled nor committed. */
    public boolean isUndecided() {
        return status() == CANCELLABLE;
    }

    public boolean isGranted() {
        return status() >= GRANTED;
    }

    /** What {@link #grant(int)} was given. */
    public int outcome() {
        return status() - GRANTED;
    }

    public boolean isCancelled() {
        int seen = status();
        return seen > COMMITTED && seen < GRANTED;
    }

    public boolean isAborted() {
        return status() == ABORTED;
    }

    public boolean isVirtual() {
        return thread.isVirtual();
    }

    public WaitHook hook() {
        return hook;
    }

    public Object blocker() {
        return blocker;
    }

    /** Notes that the next park, though the wait has no time limit, is for a timer that is running. */
    public void expectTimer() {
        timerDue = true;
    }

    /** Whether time alone will end the wait. */
    public boolean endsByItself() {
        return kind == Kind.TIMED || timerDue;
    }

    /**
     * Cancels a wait of any kind, unless it was decided first, and makes {@link #finish} throw. Only one thread at a time
     * may call this.
     */
    public void abort(Supplier<? extends Throwable> unchecked) {
        abortion = unchecked;
        if (advance(CANCELLABLE, ABORTED)) {
            wake();
        }
    }

    public void abortLike(Waiter aborted) {
        error = aborted.error;
        abortion = aborted.abortion;
        if (advance(CANCELLABLE, ABORTED)) {
            wake();
        }
    }

    /**
     * Aborts the thread's own wait for an error that came while it stood in line, so that it leaves as after any
     * cancellation. If the wait was decided first, the error is dropped and the thread keeps what it was given.
     */
    public void fail(VirtualMachineError thrown) {
        error = thrown;
        advance(CANCELLABLE, ABORTED);
    }

    /** The time until the deadline of a timed wait; negative once it has passed. */
    public long remainingNanos() {
        return deadline - System.nanoTime();
    }

    /** Ends the wait with success, unless it was cancelled first. The caller must then {@link #wake} it. */
    public boolean grant() {
        return advance(COMMITTED, GRANTED);
    }

    /** Like {@link #grant()} for a wait that is never committed, and tells which of several things ended it. */
    public boolean grant(int outcome) {
        return advance(CANCELLABLE, GRANTED + outcome);
    }

    /** Promises a later grant, unless the wait was cancelled first. From now on nothing cancels it. */
    public boolean commit() {
        return advance(CANCELLABLE, COMMITTED);
    }

    /** Makes the current or the next {@link #park} return, so that the thread looks at what has changed. */
    public void wake() {
        int seen = state;
        // A wait that is over parks no more, and a sleeper is about to look anyway. Only the rest need a mark.
        while (statusIn(seen) <= COMMITTED
                && !STATE.compareAndSet(this, seen, (seen & PARKED) != 0 ? seen - PARKED : seen | WOKEN)) {
            seen = state;
        }
        if ((seen & PARKED) != 0) {
            hook.unpark(thread);
            WaitCounter.WAKE_UPS.count();
        }
    }

    /** After a grant, whether the thread needs {@link #wake}. If not, it will see the grant before it parks. */
    public boolean isParked() {
        return (state & PARKED) != 0;
    }

    /** Whether {@link #park} would return at once, because the wait is over or the thread has been woken. */
    public boolean isRoused() {
        int seen = state;
        return statusIn(seen) > COMMITTED || (seen & WOKEN) != 0;
    }

    /** Wakes the thread and offers it the caller's core. */
    public void wakeAndStepAside() {
        wake();
        stepAside();
    }

    /**
     * Offers the caller's core to a thread that it has woken. A virtual caller does not yield: it would gain little, and
     * code that shares a carrier must be able to count on being switched only where it waits.
     */
    @SuppressWarnings("ThreadPriorityCheck") // Only a hint; nothing depends on its being taken.
    public static void stepAside() {
        if (!Thread.currentThread().isVirtual()) {
            Thread.yield();
        }
    }

    /** Spins, in line, until the thread {@linkplain #isRoused is roused} or it is time to park. */
    public void spin(SpinPolicy spinPolicy) {
        try {
            spinPolicy.until(this::isRoused);
        } catch (VirtualMachineError _) {
            // Parking takes no memory, and the wait goes on there.
        }
    }

    /** Sleeps until woken, or cancels the wait if that is due. May return for no reason. */
    public void park() {
        parkAtMost(FOR_EVER);
    }

    /** Like {@link #park}, but returns after {@code nanos} without cancelling the wait. */
    public void parkAtMost(long nanos) {
        try {
            sleep(nanos);
        } catch (VirtualMachineError thrown) {
            fail(thrown);
        }
    }

    private void sleep(long nanos) {
        if (Thread.interrupted()) {
            interruptDeferred = true;
            if (kind != Kind.UNINTERRUPTIBLE && advance(CANCELLABLE, INTERRUPTED)) {
                return;
            }
        }
        long limit = nanos;
        if (kind == Kind.TIMED && isUndecided()) {
            limit = Math.min(nanos, remainingNanos());
            if (limit <= 0) {
                advance(CANCELLABLE, TIMED_OUT);
                return;
            }
        }
        if (markParked()) {
            WaitCounter.PARKS.count();
            hook.park(this, limit);
        }
        timerDue = false;
        int seen = state;
        if (statusIn(seen) <= COMMITTED && (seen & (PARKED | WOKEN)) != 0) {
            // This may erase a wake-up, but only one whose cause the caller is about to see.
            STATE.getAndBitwiseAnd(this, ~(PARKED | WOKEN));
        }
    }

    /** Fails if the wait has ended or the thread has been woken. */
    private boolean markParked() {
        int seen = state;
        return statusIn(seen) <= COMMITTED && (seen & WOKEN) == 0 && STATE.compareAndSet(this, seen, seen | PARKED);
    }

    /** Closes the wait, giving the thread back any interrupt that came during it. Throws if it was aborted. */
    public void finish() {
        restoreInterrupt();
        if (isAborted()) {
            throw Failures.unchecked(
                    error != null ? error : Objects.requireNonNull(abortion).get());
        }
    }

    /** Like {@link #finish}, but leaves an abort to the caller. */
    public void restoreInterrupt() {
        if (interruptDeferred) {
            thread.interrupt();
        }
    }

    /** Like {@link #finish}, but throws if an interrupt cancelled the wait. */
    public void finishInterruptibly() throws InterruptedException {
        if (status() == INTERRUPTED) {
            // A second interrupt may have come since, and one exception stands for both.
            Thread.interrupted();
            throw new InterruptedException();
        }
        finish();
    }

    /** Saturates, where {@link Duration#toNanos} would throw. */
    public static long nanos(Duration duration) {
        return TimeUnit.NANOSECONDS.convert(Objects.requireNonNull(duration, "The duration is null"));
    }

    /** Throws if the thread has been interrupted; an interruptible operation starts with this. */
    public static void checkInterrupt() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
