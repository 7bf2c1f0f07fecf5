package dev.contend.channel;

import dev.contend.internal.Deadline;
import dev.contend.internal.Waiter;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ticks once or periodically, never early. Each tick ends one wait, and is kept until someone waits.
 *
 * <p>A periodic timer keeps to its original rhythm. Ticks that nobody took in time merge into one. After {@link #reset}
 * or {@link #cancel}, no wait ends on a tick of the old schedule. A timer that is cancelled, or whose only tick has been
 * taken, keeps its waiters waiting until it is reset.
 *
 * <p>A timer has no thread and is in no queue, so one that is no longer needed can just be dropped.
 */
@SuppressWarnings({"exports", "overloads", "FunctionalInterfaceClash"}) // As at Channel.
public final class Timer {
    private final SelectableTimer clock = new SelectableTimer();

    private Timer() {}

    /** A timer that ticks once; at once if the delay is zero or negative. */
    public static Timer after(Duration delay) {
        Timer timer = new Timer();
        timer.reset(delay);
        return timer;
    }

    /**
     * A timer that ticks after each period, counted from now.
     *
     * @throws IllegalArgumentException if the period is not positive
     */
    public static Timer every(Duration period) {
        Timer timer = new Timer();
        timer.reset(period, period);
        return timer;
    }

    /** Takes a tick, waiting for one. */
    public void await() throws InterruptedException {
        Waiter.checkInterrupt();
        clock.await(null, Deadline.NEVER);
    }

    /** Takes a tick if one is due, and says whether it did. */
    public boolean tryAwait() {
        return clock.attempt(null) != null;
    }

    /** Like {@link #await}, but returns false when the time is up. */
    public boolean tryAwait(Duration timeout) throws InterruptedException {
        long nanos = Waiter.nanos(timeout);
        Waiter.checkInterrupt();
        return clock.await(null, Deadline.after(nanos)) != null;
    }

    /** A branch that takes a tick and runs {@code then}. */
    public <R extends @Nullable Object> Branch<R> onTick(Branch.Step<? extends R> then) {
        Objects.requireNonNull(then, "then");
        return new Branch<R>(clock, null, _ -> then.take());
    }

    /** The same, for a supplier that is at hand. */
    public <R extends @Nullable Object> Branch<R> onTick(Supplier<? extends R> then) {
        Branch.Step<R> step = then::get;
        return this.<R>onTick(step);
    }

    /** Like {@link #onTick}, with nothing to return. */
    public Branch<@Nullable Void> onTickDo(Branch.Action then) {
        return this.<@Nullable Void>onTick(Branch.returningNothing(then));
    }

    /** Replaces the schedule with a single tick. */
    public void reset(Duration delay) {
        clock.start(Waiter.nanos(delay), SelectableTimer.ONCE);
    }

    /**
     * Replaces the schedule with a tick after {@code delay}, and one each period from then on.
     *
     * @throws IllegalArgumentException if the period is not positive
     */
    public void reset(Duration delay, Duration period) {
        if (Waiter.nanos(period) <= 0) {
            throw new IllegalArgumentException("The period must be positive, not " + period);
        }
        clock.start(Waiter.nanos(delay), Waiter.nanos(period));
    }

    /** Stops the timer, and says whether it had a tick still to give. */
    public boolean cancel() {
        return clock.stop();
    }
}
