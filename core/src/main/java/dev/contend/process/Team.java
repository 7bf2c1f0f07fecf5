package dev.contend.process;

import dev.contend.fiber.Fiber;
import dev.contend.fiber.FiberGroup;
import dev.contend.fiber.StuckException;
import dev.contend.internal.Exits;
import dev.contend.internal.Failures;
import dev.contend.internal.Held;
import dev.contend.internal.Hook;
import dev.contend.internal.Latch;
import dev.contend.internal.Linger;
import dev.contend.internal.Waiter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members of one {@link Par} or {@link Fork}: how they start, fail together and are joined. */
final class Team implements Held {
    private static final ThreadFactory VIRTUAL = Thread.ofVirtual().factory();

    /**
     * Shared by all teams, since one is joined once and would learn nothing. It only spins: a caller that
     * has yielded its core tends to be pre-empted by each member that it starts afterwards.
     */
    private static final Linger FOR_THE_END = new Linger(true);

    final List<Life> members;
    private final Execution execution;
    private final List<Body> bodies;
    private final Trace.@Nullable Call call;
    private final Failures failures = new Failures();
    private final Latch ended = new Latch();
    private final AtomicInteger running;
    private final AtomicBoolean cancelled = new AtomicBoolean();

    /** Whether the cancellation of their group has ended a member. */
    private volatile boolean cutShort;

    /** The group that was made for these members, if one was. */
    private volatile @Nullable FiberGroup group;

    Team(Constructor constructor, Execution given, List<Body> bodies) {
        execution = Objects.requireNonNull(given, "The execution is null").completed();
        this.bodies = bodies;
        Life[] lives = new Life[bodies.size()];
        Arrays.setAll(lives, pid -> new Life(execution, pid));
        members = Arrays.asList(lives);
        running = new AtomicInteger(lives.length);
        call = execution.trace == null ? null : execution.trace.started(constructor, members);
    }

    void start() {
        if (members.isEmpty()) {
            ended.open();
        } else if (execution.model == Execution.Model.FIBERS && !Fiber.isInside()) {
            group = FiberGroup.start(execution.scheduler(), () -> {
                group = FiberGroup.current();
                launchAll();
            });
        } else {
            launchAll();
        }
    }

    private void launchAll() {
        for (Life member : members) {
            try {
                launch(member);
            } catch (Throwable outOfThreads) {
                fail(outOfThreads);
                members.subList(member.pid(), members.size()).forEach(this::end);
                return;
            }
        }
    }

    private void launch(Life member) {
        member.ready();
        switch (execution.model) {
            case FIBERS -> Fiber.start(() -> perform(member));
            case VIRTUAL_THREADS -> VIRTUAL.newThread(() -> perform(member)).start();
            case PLATFORM_THREADS ->
                Thread.ofPlatform().name("process-" + member.pid()).daemon().start(() -> perform(member));
        }
    }

    private void perform(Life member) {
        try {
            Throwable failure = member.live(bodies.get(member.pid()));
            if (failure != null && member.isCancelled()) {
                if (!member.wasCancelledAlone()) {
                    cutShort = true;
                }
                Failures.besideCancellation(failure).forEach(this::fail);
            } else if (failure != null) {
                fail(failure);
            }
        } finally {
            end(member);
        }
    }

    private void fail(Throwable failure) {
        // Every fiber of a stuck group gets the same report.
        if (!(failure instanceof StuckException && failures.first() instanceof StuckException)) {
            failures.add(failure);
        }
        cancel();
    }

    private void end(Life member) {
        member.end();
        if (running.decrementAndGet() == 0) {
            ended.open();
            cancelLeftovers();
        }
    }

    void cancel() {
        if (cancelled.compareAndSet(false, true)) {
            members.forEach(Life::cancel);
            cancelLeftovers();
        }
    }

    /** Fibers that the members started and did not join would keep the group, and so the joiner, for ever. */
    private void cancelLeftovers() {
        FiberGroup own = group;
        if (own != null && cancelled.get() && ended.isOpen()) {
            own.cancel();
        }
    }

    /** Starts the members, and does not return before all have ended, whatever happens. */
    void run() throws InterruptedException {
        failures.expect();
        start();
        try {
            if (!FOR_THE_END.spinUntil(ended::isOpen)) {
                ended.await(this);
            }
            awaitGroup(Waiter.FOR_EVER);
        } catch (InterruptedException | StuckException reason) {
            cancel();
            ended.awaitRegardless(this);
            awaitGroupRegardless();
            Throwable failure = outcome();
            if (failure != null && !(failure instanceof StuckException && reason instanceof StuckException)) {
                reason.addSuppressed(failure);
            }
            throw reason;
        }
        throwOutcome();
        if (Thread.interrupted() || cutShort) {
            throw new InterruptedException();
        }
    }

    /** Returns false if the time ran out; {@code nanos} may be {@link Waiter#FOR_EVER}. */
    boolean join(long nanos) throws InterruptedException {
        if (isInside()) {
            throw new IllegalStateException("A Fork cannot be joined from inside");
        }
        long began = System.nanoTime();
        boolean timed = nanos != Waiter.FOR_EVER;
        boolean over =
                failures.await(() -> ended.await(this, timed ? Waiter.Kind.TIMED : Waiter.Kind.INTERRUPTIBLE, nanos)
                        && awaitGroup(timed ? Math.max(nanos, 0) - (System.nanoTime() - began) : nanos));
        if (over) {
            throwOutcome();
        }
        return over;
    }

    private boolean isInside() {
        if (Fiber.isInside() && FiberGroup.current().equals(group)) {
            return true;
        }
        return Hook.current() instanceof Life caller
                && caller.pid() < members.size()
                && members.get(caller.pid()).equals(caller);
    }

    private boolean awaitGroup(long nanos) throws InterruptedException {
        FiberGroup own = group;
        try {
            return own == null || own.tryJoin(Duration.ofNanos(nanos));
        } catch (RuntimeException | Error ofAPlainFiber) {
            failures.add(ofAPlainFiber);
            return true;
        }
    }

    private void awaitGroupRegardless() {
        while (true) {
            try {
                awaitGroup(Waiter.FOR_EVER);
                return;
            } catch (InterruptedException _) {
                // The caller is about to throw for an earlier one.
            }
        }
    }

    private void throwOutcome() {
        Throwable failure = outcome();
        if (failure != null) {
            throw Failures.unchecked(failure);
        }
    }

    private @Nullable Throwable outcome() {
        for (Life member : members) {
            Thread thread = member.thread();
            if (thread != null) {
                Exits.await(thread);
            }
        }
        if (call != null) {
            call.joined();
        }
        return failures.deliver();
    }

    @Override
    public LongStream holders() {
        return members.stream()
                .filter(member -> member.state() != State.END)
                .flatMap(member -> Stream.ofNullable(member.thread()))
                .mapToLong(Thread::threadId);
    }
}
