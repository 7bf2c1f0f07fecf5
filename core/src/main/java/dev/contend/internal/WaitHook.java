package dev.contend.internal;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a wait can be taken over: a fiber hands its turn on here, and a process records its state. This
 * class itself is what a plain thread does. A subclass is in force on one thread for the length of {@link #runWithin}.
 */
public class WaitHook {
    /** The hook of a thread that is neither a fiber nor a process. */
    public static final WaitHook NONE = new WaitHook();

    /** Not a thread local, whose map would cost every virtual thread that ever waits more than its waiter does. */
    private static final ScopedValue<WaitHook> CURRENT = ScopedValue.newInstance();

    private @Nullable Thread owner;

    protected WaitHook() {}

    @SuppressWarnings("ReferenceEquality") // A thread is its identity.
    public static WaitHook current() {
        WaitHook bound = CURRENT.orElse(NONE);
        // The subtasks of a structured scope inherit the binding, but not the turn.
        return bound.owner == Thread.currentThread() ? bound : NONE;
    }

    protected final void runWithin(Runnable action) {
        owner = Thread.currentThread();
        try {
            ScopedValue.where(CURRENT, this).run(action);
        } finally {
            owner = null;
        }
    }

    /** Like {@link LockSupport#parkNanos}; {@code nanos} may be {@link Waiter#FOR_EVER}. */
    public void park(Waiter waiter, long nanos) {
        parkThread(waiter.blocker(), nanos);
    }

    /** Like {@link LockSupport#unpark}, for the thread that this hook is in force on. */
    public void unpark(Thread thread) {
        LockSupport.unpark(thread);
    }

    /** Lets others run. */
    @SuppressWarnings("ThreadPriorityCheck") // This is the yield that callers ask for.
    public void yieldTurn() {
        Thread.yield();
    }

    /** Whether a wait may spin or yield before it parks. */
    public boolean maySpin() {
        return true;
    }

    /** Whether leaving the carrier would let a fiber run that shares plain variables with this one. */
    public boolean isCarrierShared() {
        return false;
    }

    /** Whether an interrupt of this thread is a cancellation that its creator knows of, and so no failure. */
    public boolean isCancelled() {
        return false;
    }

    /** The hook that does the parking in the end, where this one only watches another. */
    public WaitHook innermost() {
        return this;
    }

    /** What reports call this hook's thread. */
    public String name() {
        return "a thread";
    }

    /** Changes the {@link #name}, if it has one of its own. */
    public void rename(String name) {}

    protected static void parkThread(Object blocker, long nanos) {
        if (nanos == Waiter.FOR_EVER) {
            LockSupport.park(blocker);
        } else {
            LockSupport.parkNanos(blocker, nanos);
        }
    }
}
