package dev.contend.fiber;

import dev.contend.internal.Latch;
import dev.contend.internal.OwnedResource;
import dev.contend.internal.WaitHook;
import dev.contend.internal.Waiter;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A fiber as its group and its scheduler see it. The mutable fields belong to whichever fiber of the group has the turn,
 * and passing the turn publishes them.
 */
abstract class FiberState extends WaitHook implements Runnable, OwnedResource {
    final FiberGroup group;
    final Latch ended = new Latch();

    /** The wait that it is in, if it is one of ours. */
    @Nullable
    Waiter waiter;

    /** Its place in a {@link RunQueue}. */
    @Nullable
    FiberState nextReady;

    // Its place in the fiber list.
    @Nullable
    FiberState previous;

    @Nullable
    FiberState next;

    long number;

    private @Nullable String label;

    /** Whether it runs a coroutine, which does not keep the group alive. */
    boolean coroutine;

    private @Nullable Routine routine;

    FiberState(FiberGroup group, Routine routine) {
        this.group = group;
        this.routine = routine;
    }

    /** The current fiber's state, if this thread is one. */
    static @Nullable FiberState running() {
        return WaitHook.current().innermost() instanceof FiberState fiberState ? fiberState : null;
    }

    static FiberState required(String action) {
        FiberState fiberState = running();
        if (fiberState == null) {
            throw new IllegalStateException("Only a fiber can " + action + "; start one with FiberGroup.run");
        }
        return fiberState;
    }

    abstract Thread thread();

    /** Joins the end of the line for the first time. */
    abstract void launch();

    /** Gives up the turn until it is unparked, interrupted or out of time, and then waits for its next. */
    abstract void standAside(Object blocker, long nanos);

    /** Gives up the turn for good. */
    abstract void retire();

    @Override
    public final void run() {
        try {
            runWithin(this::perform);
        } finally {
            retire();
        }
    }

    private void perform() {
        Routine mine = Objects.requireNonNull(routine);
        routine = null;
        try {
            mine.run();
        } catch (Throwable failure) {
            group.failed(failure);
        }
        group.ended(this);
        ended.open();
    }

    /** Also readies it, so that fibers go on in the order in which they were interrupted. */
    final void interrupt() {
        thread().interrupt();
        if (waiter != null) {
            unpark(thread());
        }
    }

    @Override
    public final void park(Waiter current, long nanos) {
        waiter = current;
        standAside(current.blocker(), nanos);
        waiter = null;
    }

    /** Its partner is most likely a fiber that cannot run until this one stands aside. */
    @Override
    public final boolean maySpin() {
        return false;
    }

    @Override
    public final boolean isCancelled() {
        return group.isCancelled();
    }

    @Override
    public final String name() {
        return label != null ? label : (coroutine ? "coroutine " : "fiber ") + number;
    }

    @Override
    public final void rename(String name) {
        label = name;
    }

    @Override
    public final LongStream holders() {
        return LongStream.of(thread().threadId());
    }
}
