package dev.contend.process;

import dev.contend.internal.Handles;
import dev.contend.internal.Rouser;
import dev.contend.internal.WaitHook;
import dev.contend.internal.Waiter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One process. It watches the waits of its thread as a hook over the one that was there: a fiber's, a plain thread's, or
 * that of the process whose {@link Seq} it is part of.
 */
final class ProcessControl extends WaitHook implements Member {
    // The marks.

    private static final int BEGUN = 1;
    private static final int CANCELLED = 2;
    private static final int SUSPENDED = 4;
    private static final int WOKEN_EARLY = 8;

    /** Stands as the class of the last frame in the trace of a failure. */
    private static final String SIGNATURE = "process";

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", State.class);

    private static final VarHandle MARKS = Handles.field(MethodHandles.lookup(), "marks", int.class);

    private static final VarHandle THREAD = Handles.field(MethodHandles.lookup(), "thread", Thread.class);

    final Execution execution;
    final @Nullable TraceTrack track;
    private final int pid;

    // Written before the mark BEGUN, and read by others after it or after a later state.
    private WaitHook below = WaitHook.NONE;
    private volatile @Nullable Thread thread;

    /** Takes the place of the thread once the process has ended, and is written first. */
    private @Nullable WeakReference<Thread> exiting;

    private volatile State state;

    private volatile int marks;
    private volatile @Nullable Waiter suspended;
    private @Nullable String label;
    private @Nullable Throwable failure;

    @SuppressWarnings("NullAway.Init") // Set through a handle, which spares each process a fence.
    ProcessControl(Execution execution, int pid) {
        this.execution = execution;
        this.pid = pid;
        track = execution.trace == null ? null : execution.trace.newTrack(pid);
        STATE.set(this, State.START);
    }

    static ProcessControl required(String action) {
        if (WaitHook.current() instanceof ProcessControl process) {
            return process;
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
        below = WaitHook.current();
        THREAD.setRelease(this, Thread.currentThread());
        if (((int) MARKS.getAndBitwiseOr(this, BEGUN) & CANCELLED) != 0) {
            Thread.currentThread().interrupt();
        }
        enter(State.RUN);
        runWithin(() -> {
            try {
                body.run(pid);
            } catch (Throwable thrown) {
                failure = thrown;
                signTrace(thrown);
            }
        });
        return failure;
    }

    /** A failure is thrown again on the joiner's thread, where only its trace can tell which process it came from. */
    private void signTrace(Throwable thrown) {
        try {
            StackTraceElement[] frames = thrown.getStackTrace();
            if (frames.length > 0 && !frames[frames.length - 1].getClassName().equals(SIGNATURE)) {
                frames = Arrays.copyOf(frames, frames.length + 1);
                frames[frames.length - 1] = new StackTraceElement(
                        SIGNATURE, "run", Thread.currentThread().getName(), -1);
                thrown.setStackTrace(frames);
            }
        } catch (OutOfMemoryError _) {
            // The failure matters more than its trace.
        }
    }

    /** Lets its thread be collected, for a handle that may be kept for long. Call after {@link #end}, on that thread. */
    void letGoOfThread() {
        exiting = new WeakReference<>(Thread.currentThread());
        thread = null;
        below = WaitHook.NONE;
    }

    /** Whether it was cancelled by its own handle, and not with the process or group around it. */
    boolean wasCancelledAlone() {
        return has(CANCELLED) && !below.isCancelled();
    }

    /** Its thread, from when it has begun until that is collected. */
    @Nullable
    Thread thread() {
        Thread its = thread;
        return its != null || exiting == null ? its : exiting.get();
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
        if (!has(SUSPENDED)) {
            below.park(waiter, nanos);
        }
        Waiter aborted = stayWhileSuspended(waiter.blocker() instanceof Rouser rouser ? rouser : null);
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
        if (!has(SUSPENDED)) {
            enter(State.READY);
            below.yieldTurn();
        }
        serveSuspension();
    }

    void block() throws InterruptedException {
        Waiter.checkInterrupt();
        clearOrElseSet(WOKEN_EARLY, SUSPENDED);
        serveSuspension();
        if (Thread.interrupted()) {
            clear(SUSPENDED);
            throw new InterruptedException();
        }
    }

    private boolean has(int mark) {
        return (marks & mark) != 0;
    }

    private void clear(int mark) {
        MARKS.getAndBitwiseAnd(this, ~mark);
    }

    /** In one step, so that a block and its wake-up meet in either order. */
    private void clearOrElseSet(int cleared, int set) {
        int seen;
        do {
            seen = marks;
        } while (!MARKS.compareAndSet(this, seen, (seen & cleared) != 0 ? seen & ~cleared : seen | set));
    }

    private void serveSuspension() {
        Waiter aborted = stayWhileSuspended(null);
        enter(State.RUN);
        if (aborted != null) {
            aborted.finish();
        }
    }

    /** Leaves early on an interrupt, which stays set, or on an abort, and then returns the waiter that got it. */
    private @Nullable Waiter stayWhileSuspended(@Nullable Rouser awaited) {
        if (!has(SUSPENDED)) {
            return null;
        }
        Waiter waiter = new Waiter(below, "a wake-up", Waiter.Kind.INTERRUPTIBLE, 0);
        suspended = waiter;
        while (has(SUSPENDED) && waiter.isWaiting()) {
            if (state != State.BLOCKED) {
                enter(State.BLOCKED);
            }
            if (awaited != null) {
                awaited.settleNow();
            }
            waiter.park();
        }
        suspended = null;
        waiter.restoreInterrupt();
        if (!waiter.isAborted()) {
            return null;
        }
        clear(SUSPENDED);
        return waiter;
    }

    @Override
    public void suspend() {
        MARKS.getAndBitwiseOr(this, SUSPENDED);
        Thread its = state == State.AWAIT ? thread : null;
        if (its != null) {
            below.unpark(its);
        }
    }

    @Override
    public void wake() {
        clearOrElseSet(SUSPENDED, WOKEN_EARLY);
        rouse();
    }

    private void rouse() {
        Waiter waiter = suspended;
        if (waiter != null) {
            becomeReady(State.BLOCKED);
            waiter.wake();
        }
    }

    @Override
    public void cancel() {
        int before = (int) MARKS.getAndBitwiseOr(this, CANCELLED);
        Thread its = thread;
        // A cancelled group has interrupted it already.
        if ((before & (BEGUN | CANCELLED)) == BEGUN
                && its != null
                && state != State.END
                && !innermost().isCancelled()) {
            its.interrupt();
            if (state == State.AWAIT) {
                unpark(its);
            }
        }
        clear(SUSPENDED);
        rouse();
    }

    @Override
    public boolean isCancelled() {
        return has(CANCELLED) || below.isCancelled();
    }

    /** A wait that ends while it spins would never reach {@link #park}, where a suspension takes effect. */
    @Override
    public boolean maySpin() {
        return !has(SUSPENDED) && below.maySpin();
    }

    @Override
    public boolean isCarrierShared() {
        return below.isCarrierShared();
    }

    @Override
    public WaitHook innermost() {
        return below.innermost();
    }

    @Override
    public void rename(String name) {
        label = name;
        Thread.currentThread().setName(name);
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
