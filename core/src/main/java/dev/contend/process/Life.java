package dev.contend.process;

import dev.contend.internal.Handles;
import dev.contend.internal.Hook;
import dev.contend.internal.Waiter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One process. It watches the waits of its thread as a hook over the one that was there: a fiber's, a plain thread's, or
 * that of the process whose {@link Seq} it is part of.
 */
final class Life extends Hook implements Member {
    private enum Suspension {
        NONE,
        ASKED,
        WOKEN_EARLY
    }

    private static final int BEGUN = 1;
    private static final int CANCELLED = 2;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", State.class);
    private static final VarHandle SUSPENSION = Handles.field(MethodHandles.lookup(), "suspension", Suspension.class);
    private static final VarHandle MARKS = Handles.field(MethodHandles.lookup(), "marks", int.class);

    final Execution execution;
    final @Nullable Track track;
    private final int pid;

    // Written before the mark BEGUN, and read by others after it or after a later state.
    private Hook below = Hook.NONE;
    private @Nullable Thread thread;

    private volatile State state;
    private volatile Suspension suspension;
    private volatile int marks;
    private volatile @Nullable Waiter suspended;
    private @Nullable String label;
    private @Nullable Throwable failure;

    @SuppressWarnings("NullAway.Init") // Set through handles, which spares each process two fences.
    Life(Execution execution, int pid) {
        this.execution = execution;
        this.pid = pid;
        track = execution.trace == null ? null : execution.trace.newTrack(pid);
        STATE.set(this, State.START);
        SUSPENSION.set(this, Suspension.NONE);
    }

    static Life required(String action) {
        if (Hook.current() instanceof Life life) {
            return life;
        }
        throw new IllegalStateException("Only a member of a Seq, Par or Fork can " + action);
    }

    void ready() {
        enter(State.READY);
    }

    void end() {
        enter(State.END);
    }

    /** Runs the body on the current thread, and returns what it threw. The caller then calls {@link #end}. */
    @Nullable
    Throwable live(Body body) {
        below = Hook.current();
        thread = Thread.currentThread();
        if (((int) MARKS.getAndBitwiseOr(this, BEGUN) & CANCELLED) != 0) {
            thread.interrupt();
        }
        enter(State.RUN);
        runWithin(() -> {
            try {
                body.run(pid);
            } catch (Throwable thrown) {
                failure = thrown;
            }
        });
        return failure;
    }

    /** Whether it was cancelled by its own handle, and not with the process or group around it. */
    boolean wasCancelledAlone() {
        return (marks & CANCELLED) != 0 && !below.isCancelled();
    }

    /** Its thread, once it has begun. */
    @Nullable
    Thread thread() {
        return (marks & BEGUN) != 0 ? thread : null;
    }

    private void enter(State next) {
        if (track == null) {
            STATE.setRelease(this, next);
        } else {
            track.record(next, () -> {
                state = next;
                return true;
            });
        }
    }

    /** Called by other threads, which may come too late. */
    private void becomeReady(State from) {
        if (track == null) {
            STATE.compareAndSet(this, from, State.READY);
        } else {
            track.record(State.READY, () -> STATE.compareAndSet(this, from, State.READY));
        }
    }

    @Override
    public void park(Waiter waiter, long nanos) {
        enter(State.AWAIT);
        // Either this sees the request, or suspend sees the state and unparks.
        VarHandle.fullFence();
        if (suspension != Suspension.ASKED) {
            below.park(waiter, nanos);
        }
        Waiter aborted = stayWhileSuspended();
        if (aborted != null) {
            // The primitive must clean up after its own wait, so it is that one which has to throw.
            waiter.abortLike(aborted);
        }
        enter(State.RUN);
    }

    @Override
    public void unpark(Thread waiting) {
        becomeReady(State.AWAIT);
        below.unpark(waiting);
    }

    @Override
    public void yieldTurn() {
        if (suspension != Suspension.ASKED) {
            enter(State.READY);
            below.yieldTurn();
        }
        serveSuspension();
    }

    void block() throws InterruptedException {
        Waiter.checkInterrupt();
        if (SUSPENSION.compareAndSet(this, Suspension.NONE, Suspension.ASKED)
                || !SUSPENSION.compareAndSet(this, Suspension.WOKEN_EARLY, Suspension.NONE)) {
            serveSuspension();
            if (Thread.interrupted()) {
                SUSPENSION.compareAndSet(this, Suspension.ASKED, Suspension.NONE);
                throw new InterruptedException();
            }
        }
    }

    private void serveSuspension() {
        Waiter aborted = stayWhileSuspended();
        enter(State.RUN);
        if (aborted != null) {
            aborted.finish();
        }
    }

    /** Leaves early on an interrupt, which stays set, or on an abort, and then returns the waiter that got it. */
    private @Nullable Waiter stayWhileSuspended() {
        if (suspension != Suspension.ASKED) {
            return null;
        }
        Waiter waiter = new Waiter(below, "a wake-up", Waiter.Kind.INTERRUPTIBLE, 0);
        suspended = waiter;
        while (suspension == Suspension.ASKED && waiter.isWaiting()) {
            if (state != State.BLOCKED) {
                enter(State.BLOCKED);
            }
            waiter.park();
        }
        suspended = null;
        waiter.restoreInterrupt();
        if (!waiter.isAborted()) {
            return null;
        }
        suspension = Suspension.NONE;
        return waiter;
    }

    @Override
    public void suspend() {
        suspension = Suspension.ASKED;
        if (state == State.AWAIT) {
            below.unpark(Objects.requireNonNull(thread));
        }
    }

    @Override
    public void wake() {
        while (!endSuspension()
                && !SUSPENSION.compareAndSet(this, Suspension.NONE, Suspension.WOKEN_EARLY)
                && suspension != Suspension.WOKEN_EARLY) {
            // It was suspended between the two attempts.
        }
    }

    private boolean endSuspension() {
        if (!SUSPENSION.compareAndSet(this, Suspension.ASKED, Suspension.NONE)) {
            return false;
        }
        Waiter waiter = suspended;
        if (waiter != null) {
            becomeReady(State.BLOCKED);
            waiter.wake();
        }
        return true;
    }

    @Override
    public void cancel() {
        int before = (int) MARKS.getAndBitwiseOr(this, CANCELLED);
        if (before == BEGUN && state != State.END) {
            Thread its = Objects.requireNonNull(thread);
            its.interrupt();
            if (state == State.AWAIT) {
                unpark(its);
            }
        }
        endSuspension();
    }

    @Override
    public boolean isCancelled() {
        return (marks & CANCELLED) != 0 || below.isCancelled();
    }

    /** A wait that ends while it spins would never reach {@link #park}, where a suspension takes effect. */
    @Override
    public boolean mayLinger() {
        return suspension != Suspension.ASKED && below.mayLinger();
    }

    @Override
    public boolean isCarrierShared() {
        return below.isCarrierShared();
    }

    @Override
    public Hook innermost() {
        return below.innermost();
    }

    void rename(String name) {
        label = name;
        if (track != null) {
            track.rename(name);
        }
    }

    @Override
    public String name() {
        return label != null ? label : "process " + pid;
    }

    @Override
    public int pid() {
        return pid;
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public String toString() {
        return name() + " (" + state + ")";
    }
}
