package dev.contend.fiber;

import dev.contend.internal.Latch;
import dev.contend.internal.WaitHook;
import dev.contend.internal.Waiter;
import java.time.Duration;
import java.util.Objects;

/**
 * A virtual thread that takes turns with the others of its {@link FiberGroup}. Fibers are symmetric: none says who runs
 * next. Only a fiber makes fibers, in its own group; the methods here throw {@link IllegalStateException} when they need
 * one and are called by a plain thread.
 */
public final class Fiber {
    private final FiberState fiberState;

    private Fiber(FiberState fiberState) {
        this.fiberState = fiberState;
    }

    /** Makes a fiber that does not run, nor keep its group alive, until it is made {@link #ready}. */
    public static Fiber create(Routine routine) {
        return new Fiber(FiberState.required("make a fiber").group.newFiberState(routine));
    }

    /** Makes a fiber and makes it {@link #ready}. The caller keeps the turn. */
    public static Fiber start(Routine routine) {
        Fiber fiber = create(routine);
        fiber.fiberState.group.launch(fiber.fiberState);
        return fiber;
    }

    /** Puts a fiber from {@link #create} at the end of the line. Only a fiber of its group may, and only once. */
    public void ready() {
        if (!fiberState.group.contains(FiberState.running())) {
            throw new IllegalStateException("Only a fiber of its own group can make a fiber ready");
        }
        if (fiberState.number != 0) {
            throw new IllegalStateException("This fiber has been made ready before");
        }
        fiberState.group.launch(fiberState);
    }

    /** Goes to the end of the line, so that every fiber that is ready has a turn first. An interrupt stays set. */
    @SuppressWarnings("NamedLikeContextualKeyword") // The model's word, as in Thread.yield.
    public static void yield() {
        WaitHook hook = WaitHook.current();
        if (!(hook.innermost() instanceof FiberState)) {
            throw new IllegalStateException("Only a fiber can yield here; a thread has Thread.yield");
        }
        hook.yieldTurn();
    }

    /** Lets the others run for this long. Unlike {@link Thread#sleep} it does so under both schedulers. Any thread may. */
    public static void sleep(Duration duration) throws InterruptedException {
        long nanos = Waiter.nanos(duration);
        Waiter.checkInterrupt();
        new Latch().await("the end of a sleep", Waiter.Kind.TIMED, nanos);
    }

    /** Gives the calling fiber the name by which the report of a stuck group calls it. */
    public static void name(String name) {
        FiberState.required("name itself");
        WaitHook.current().rename(Objects.requireNonNull(name, "The name is null"));
    }

    /** Whether the caller is a fiber. */
    public static boolean isInside() {
        return FiberState.running() != null;
    }

    /** Waits until this fiber has ended. Any thread may. If it failed, that is its group's to report. */
    public void join() throws InterruptedException {
        Waiter.checkInterrupt();
        fiberState.ended.await(fiberState);
    }

    /** Like {@link #join}, but returns false once {@code timeout} has passed. With zero or less it does not wait. */
    public boolean tryJoin(Duration timeout) throws InterruptedException {
        long nanos = Waiter.nanos(timeout);
        Waiter.checkInterrupt();
        return fiberState.ended.await(fiberState, Waiter.Kind.TIMED, nanos);
    }
}
