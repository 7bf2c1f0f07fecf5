package dev.contend.fiber;

import dev.contend.internal.Exits;
import dev.contend.internal.Failures;
import dev.contend.internal.Waiter;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Fibers that run one at a time and are never pre-empted, so that they share plain variables with no locks. A fiber
 * keeps the turn until it yields, waits or ends; then the one that has been ready longest goes on. Contend's primitives
 * block only the fiber that waits, also when its partner is a thread or a fiber of another group.
 *
 * <p>A group begins with one fiber, which {@linkplain Fiber#start starts} the others, and ends with its last. What the
 * caller did before happens before the first fiber, and all that the fibers did happens before {@link #join} returns.
 *
 * <p>When a fiber fails, the group is {@linkplain #cancel cancelled}, and {@code join} throws the first failure with the
 * later ones suppressed. A checked one comes inside a {@link CompletionException}. If nobody joins within a second, the
 * failure also goes to the default handler of uncaught exceptions.
 *
 * <p>If every fiber waits for another, by joining it or for a mutex that it holds, each of those waits throws {@link
 * StuckException}. Other waits might be ended from outside, so after ten seconds of nothing else the group only logs a
 * warning, once, unless its scheduler is {@linkplain Scheduler#failingAfter told to fail}.
 */
public final class FiberGroup {
    private final GroupScheduler turns;
    private final FiberList fiberList = new FiberList();
    private final Failures failures = new Failures();

    /** One more fiber, unseen by users. What must be done to the whole group it does in its turn, and so needs no lock. */
    private final FiberState supervisor;

    private volatile @Nullable Thread lastThread;
    private volatile @Nullable Waiter supervisorsRest;
    private volatile boolean cancelRequested;
    private volatile boolean cancelled;

    private FiberGroup(Scheduler scheduler, Routine first) {
        turns = scheduler.newTurns();
        supervisor = turns.newFiberState(
                this, () -> keep(first, new DeadlockWatchdog(fiberList, scheduler.failAfterNanos())));
    }

    /** Runs a group on the {@linkplain Scheduler#best best} scheduler; see {@link #run(Scheduler, Routine)}. */
    public static void run(Routine first) throws InterruptedException {
        run(Scheduler.best(), first);
    }

    /**
     * Starts a group and waits until all its fibers have ended.
     *
     * @throws InterruptedException if the caller is interrupted; the group has then been cancelled and has ended
     */
    public static void run(Scheduler scheduler, Routine first) throws InterruptedException {
        Waiter.checkInterrupt();
        FiberGroup group = start(scheduler, first);
        group.failures.expect();
        try {
            group.supervisor.ended.await(group);
        } catch (InterruptedException | StuckException reason) {
            group.cancel();
            group.supervisor.ended.awaitRegardless(group);
            Throwable failure = group.outcome();
            if (failure != null) {
                reason.addSuppressed(failure);
            }
            throw reason;
        }
        group.throwOutcome();
    }

    /** Starts a group and returns at once. Its threads do not keep the JVM alive. */
    public static FiberGroup start(Scheduler scheduler, Routine first) {
        FiberGroup group = new FiberGroup(
                Objects.requireNonNull(scheduler, "The scheduler is null"),
                Objects.requireNonNull(first, "The routine is null"));
        group.lastThread = group.turns.begin(group.supervisor);
        return group;
    }

    /**
     * The caller's group.
     *
     * @throws IllegalStateException if the caller is not a fiber
     */
    public static FiberGroup current() {
        return FiberState.required("ask for its group").group;
    }

    /** Waits until every fiber has ended, and throws the first failure. An interrupt leaves the group running. */
    public void join() throws InterruptedException {
        join(Waiter.Kind.INTERRUPTIBLE, 0);
    }

    /** Like {@link #join}, but returns false once {@code timeout} has passed. With zero or less it does not wait. */
    public boolean tryJoin(Duration timeout) throws InterruptedException {
        return join(Waiter.Kind.TIMED, Waiter.nanos(timeout));
    }

    private boolean join(Waiter.Kind kind, long nanos) throws InterruptedException {
        if (contains(FiberState.running())) {
            throw new IllegalStateException("A fiber cannot join its own group");
        }
        if (!failures.await(() -> supervisor.ended.await(this, kind, nanos))) {
            return false;
        }
        throwOutcome();
        return true;
    }

    private void throwOutcome() {
        Throwable failure = outcome();
        if (failure != null) {
            throw Failures.unchecked(failure);
        }
    }

    private @Nullable Throwable outcome() {
        // Unset only if the group has ended before its start has returned, and the joiner got it from a fiber.
        Thread last = lastThread;
        if (last != null) {
            Exits.await(last);
        }
        return failures.deliver();
    }

    /**
     * Interrupts every fiber, at the next switch, and any that starts later. The {@link InterruptedException}s that
     * follow are not failures.
     */
    public void cancel() {
        cancelRequested = true;
        callSupervisor();
    }

    private void callSupervisor() {
        Waiter rest = supervisorsRest;
        if (rest != null) {
            rest.wake();
        }
    }

    private void keep(Routine first, DeadlockWatchdog watch) {
        // One waiter for all its rests, which remembers a call that comes between two.
        Waiter rest = new Waiter(this, Waiter.Kind.UNINTERRUPTIBLE, 0);
        supervisorsRest = rest;
        launch(newFiberState(first));
        while (fiberList.size() > 0) {
            if (cancelRequested) {
                interruptAll();
            }
            rest.parkAtMost(watch.untilNextLook());
            FiberState oldest = fiberList.oldest();
            if (oldest != null && fiberList.hasOnlyCoroutines()) {
                // One at a time, since it may close younger ones itself.
                Coroutine.closeIfAtRest(oldest);
            }
            watch.lookIfDue();
        }
    }

    private void interruptAll() {
        if (!cancelled) {
            cancelled = true;
            fiberList.fiberStates().forEach(FiberState::interrupt);
        }
    }

    FiberState newFiberState(Routine routine) {
        return turns.newFiberState(this, Objects.requireNonNull(routine, "The routine is null"));
    }

    void launch(FiberState fiberState) {
        if (cancelled) {
            fiberState.thread().interrupt();
        }
        fiberList.add(fiberState);
        try {
            fiberState.launch();
        } catch (Throwable outOfMemory) {
            fiberList.remove(fiberState);
            throw outOfMemory;
        }
    }

    boolean contains(@Nullable FiberState fiberState) {
        return fiberState != null && equals(fiberState.group);
    }

    boolean isCancelled() {
        return cancelled;
    }

    void failed(Throwable thrown) {
        for (Throwable failure : cancelled ? Failures.besideCancellation(thrown) : List.of(thrown)) {
            // Every fiber of a stuck group gets the same report.
            if (!(failure instanceof StuckException && failures.first() instanceof StuckException)) {
                failures.add(failure);
            }
        }
        interruptAll();
    }

    void ended(FiberState fiberState) {
        if (!fiberState.equals(supervisor)) {
            fiberList.remove(fiberState);
            if (fiberList.hasOnlyCoroutines()) {
                callSupervisor();
            }
        }
    }
}
