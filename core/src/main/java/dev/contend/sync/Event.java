package dev.contend.sync;

import dev.contend.internal.EventAccess;
import dev.contend.internal.Handles;
import dev.contend.internal.Headroom;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.WaitQueue;
import dev.contend.internal.Waiter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A flag that threads wait for. Setting it wakes all who wait, and lets later ones pass.
 *
 * <p>What a thread did before it set the event happens before what another does after it has seen that. A wait that
 * times out or is interrupted leaves nothing behind. A waiter spins or yields briefly at most, and then parks.
 */
public sealed class Event {
    /*
     * Design. One field holds SET, or the line of those who wait for the next set, or null until somebody does. Setting
     * swaps the line out and empties it at leisure, and no line is ever put back. So a waiter is released exactly when
     * the field no longer holds its line, which no reset can undo, and a set never wakes those who came after a reset.
     *
     * A waiter checks the field under the line's guard before it joins, and the setter takes that guard after the swap:
     * either the waiter sees the swap or the setter sees the waiter.
     */

    private static final WaitQueue<Waiter> SET = new WaitQueue<>();

    private static final VarHandle LINE = Handles.field(MethodHandles.lookup(), "line", WaitQueue.class);

    private static final VarHandle LISTENER = Handles.field(MethodHandles.lookup(), "listener", Runnable.class);

    static {
        EventAccess.provide(new Access());
    }

    private volatile @Nullable WaitQueue<Waiter> line;
    private volatile @Nullable Runnable listener;

    /** Made by the first to wait, and shared without synchronisation: a race only loses what one had learnt. */
    private @Nullable SpinPolicy spinPolicy;

    private Event(@Nullable SpinPolicy spinPolicy) {
        this.spinPolicy = spinPolicy;
    }

    /** Returns a new event that stays set once it is. */
    public static Event oneShot() {
        return new Event(null);
    }

    /**
     * Returns a new deadline: an event that is set once the delay has passed, or earlier by {@link #set}, and stays so.
     * It wakes all who share it. It has no thread and is in no queue, so one that is no longer needed can be dropped.
     */
    public static Event after(Duration delay) {
        return new Timed(Waiter.nanos(delay));
    }

    /** Each waiter watches the clock for itself. */
    private static final class Timed extends Event {
        private final long began = System.nanoTime();
        private final long nanos;

        Timed(long nanos) {
            super(null);
            this.nanos = Math.max(nanos, 0);
        }

        @Override
        long untilDue() {
            return nanos - (System.nanoTime() - began);
        }
    }

    long untilDue() {
        return Waiter.FOR_EVER;
    }

    /** Returns a new event that can be set and reset any number of times. It is not set at first. */
    public static Resettable resettable() {
        return new Resettable(null);
    }

    /** An event that can be used again. */
    public static final class Resettable extends Event {
        Resettable(@Nullable SpinPolicy spinPolicy) {
            super(spinPolicy);
        }

        /** Makes later arrivals wait again. All who were waiting when it was set still go on, however soon this follows. */
        public void reset() {
            LINE.compareAndSet((Event) this, SET, (WaitQueue<?>) null);
        }
    }

    /** Sets the event and wakes all who wait. Setting it again does nothing. */
    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // The handle erases the field's type; a line is its identity.
    public final void set() {
        Headroom.require();
        var released = (@Nullable WaitQueue<Waiter>) LINE.getAndSet(this, SET);
        if (released != null && released != SET) {
            wakeAll(released);
        }
        Runnable selects = listener;
        if (selects != null) {
            selects.run();
        }
    }

    private static void wakeAll(WaitQueue<Waiter> released) {
        do {
            Waiter waiter = released.guardAndPoll();
            if (waiter != null) {
                waiter.wake();
            }
        } while (released.first() != null);
    }

    /** Returns whether the event is set, without waiting. */
    public final boolean isSet() {
        return holds(SET) || untilDue() <= 0;
    }

    /**
     * Waits until the event is set.
     *
     * @throws InterruptedException if the thread is interrupted on entry or while it waits
     */
    public final void await() throws InterruptedException {
        Waiter.checkInterrupt();
        if (!isSet()) {
            awaitSet(Waiter.Kind.INTERRUPTIBLE, 0);
        }
    }

    /**
     * Waits until the event is set, or returns false once {@code timeout} has passed. With zero or less it does not wait.
     *
     * @throws InterruptedException if the thread is interrupted on entry or while it waits
     */
    public final boolean tryAwait(Duration timeout) throws InterruptedException {
        long nanos = Waiter.nanos(timeout);
        Waiter.checkInterrupt();
        return isSet() || (nanos > 0 && awaitSet(Waiter.Kind.TIMED, nanos));
    }

    @SuppressWarnings("ReferenceEquality") // A line is its identity.
    final boolean awaitSet(Waiter.Kind kind, long timeoutNanos) throws InterruptedException {
        Headroom.requireTwice();
        WaitQueue<Waiter> mine = currentLine();
        if (mine == SET) {
            return true;
        }
        Waiter waiter = new Waiter(this, kind, timeoutNanos);
        if (spinPolicy().until(() -> !holds(mine)) || !joinUnlessReleased(mine, waiter)) {
            return true;
        }
        while (waiter.isWaiting() && holds(mine)) {
            parkUntilDue(waiter);
        }
        // Even after a timeout or an interrupt: in a long line the wake-up may come well after the set.
        if (!holds(mine)) {
            waiter.finish();
            return true;
        }
        mine.guardAndRemove(waiter);
        waiter.finishInterruptibly();
        return false;
    }

    private void parkUntilDue(Waiter waiter) {
        long left = untilDue();
        if (left <= 0) {
            set();
            return;
        }
        if (left != Waiter.FOR_EVER) {
            waiter.expectTimer();
        }
        waiter.parkAtMost(left);
    }

    private WaitQueue<Waiter> currentLine() {
        WaitQueue<Waiter> seen = line;
        while (seen == null) {
            WaitQueue<Waiter> fresh = new WaitQueue<>();
            seen = LINE.compareAndSet(this, (WaitQueue<?>) null, fresh) ? fresh : line;
        }
        return seen;
    }

    private boolean joinUnlessReleased(WaitQueue<Waiter> mine, Waiter waiter) {
        mine.guard();
        try {
            boolean joined = holds(mine);
            if (joined) {
                mine.addLast(waiter);
            }
            return joined;
        } finally {
            mine.unguard();
        }
    }

    @SuppressWarnings("ReferenceEquality") // A line is its identity.
    private boolean holds(WaitQueue<Waiter> expected) {
        return line == expected;
    }

    private SpinPolicy spinPolicy() {
        SpinPolicy known = spinPolicy;
        if (known == null) {
            known = SpinPolicy.forPartner(true);
            spinPolicy = known;
        }
        return known;
    }

    private static final class Access extends EventAccess {
        @Override
        public Object round(Object event) {
            return ((Event) event).currentLine();
        }

        @Override
        public long untilDue(Object event) {
            return ((Event) event).untilDue();
        }

        @Override
        public Runnable listener(Object watched, Supplier<Runnable> maker) {
            Event event = (Event) watched;
            if (event.listener == null) {
                LISTENER.compareAndSet(event, (Runnable) null, maker.get());
            }
            return Objects.requireNonNull(event.listener);
        }
    }
}
