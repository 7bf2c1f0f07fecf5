package dev.contend.process;

import dev.contend.fiber.Fiber;
import dev.contend.fiber.FiberGroup;
import dev.contend.fiber.StuckException;
import dev.contend.internal.Failures;
import dev.contend.internal.Interrupts;
import dev.contend.internal.Latch;
import dev.contend.internal.OwnedResource;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.WaitHook;
import dev.contend.internal.Waiter;
import dev.contend.sync.Event;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The members of one {@link Par} or {@link Fork}: how they start, fail together and are joined. */
final class ProcessGroup implements OwnedResource {
    private static final ThreadFactory VIRTUAL = Thread.ofVirtual().factory();

    /**
     * Shared by all process groups, since one is joined once and would learn nothing. It only spins: a caller that
     * has yielded its core tends to be pre-empted by each member that it starts afterwards.
     */
    private static final SpinPolicy FOR_THE_END = SpinPolicy.forPartner(true);

    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** So many new threads fit a core's first-level cache. */
    static final int LEAST_WAVE = 32;

    /** Many times what a member costs to start and end. A slower wave has stood in line behind other work. */
    private static final long SLOW_NANOS_PER_MEMBER = 10_000;

    final ProcessTable members;
    private final Execution execution;
    private final List<Body> bodies;
    private final Trace.@Nullable Call call;
    private final Failures failures = new Failures();
    private final Latch ended = new Latch();

    /** The same moment as {@link #ended}, for selects. */
    final Event end = Event.oneShot();

    private final AtomicInteger running;
    private final AtomicBoolean cancelled = new AtomicBoolean();

    /** Whether the cancellation of their group has ended a member. */
    private volatile boolean cutShort;

    private volatile boolean anyCancelled;

    /** Whether a joiner has had the outcome. */
    private volatile boolean joined;

    /** The group that was made for these members, if one was. */
    private volatile @Nullable FiberGroup group;

    ProcessGroup(Constructor constructor, Execution given, List<Body> bodies) {
        execution = Objects.requireNonNull(given, "The execution is null").completed();
        this.bodies = bodies;
        members =
                new ProcessTable(execution, bodies.size(), constructor == Constructor.FORK || execution.trace != null);
        running = new AtomicInteger(bodies.size());
        call = execution.trace == null ? null : execution.trace.started(constructor, members.all());
    }

    void start() {
        if (bodies.isEmpty()) {
            countEnded(0);
        } else if (execution.model == Execution.Model.FIBERS && !Fiber.isInside()) {
            group = FiberGroup.start(execution.scheduler(), () -> {
                group = FiberGroup.current();
                launchAll();
            });
        } else {
            launchAll();
        }
    }

    /**
     * A large process group of virtual threads starts itself, in one lane for each core. A single starter would be the bottleneck,
     * would hand every thread to another core, and if it ran ahead would fill the heap with threads that have yet to run.
     */
    private void launchAll() {
        int size = members.size();
        if (execution.model != Execution.Model.VIRTUAL_THREADS || size <= LEAST_WAVE) {
            new Wave(0, 0, size, size).launch();
            return;
        }
        int lanes = Math.min(CORES, Math.ceilDiv(size, LEAST_WAVE));
        // All are made first, so that running out of memory here leaves nothing running.
        Wave[] firsts = new Wave[lanes];
        for (int lane = 0; lane < lanes; lane++) {
            int from = (int) ((long) size * lane / lanes);
            firsts[lane] = new Wave(from, from, from + 1, (int) ((long) size * (lane + 1) / lanes));
        }
        for (Wave first : firsts) {
            first.launch();
        }
    }

    /**
     * Neighbouring members that one thread starts. The last of them starts the lane's next wave before it runs its body,
     * so no member's start depends on what another's body does.
     */
    private final class Wave {
        /** Where the wave before this one begins. */
        private final int previous;

        private final int from;
        private final int to;
        private final int laneEnd;

        Wave(int previous, int from, int to, int laneEnd) {
            this.previous = previous;
            this.from = from;
            this.to = to;
            this.laneEnd = laneEnd;
        }

        void launch() {
            int pid = from;
            try {
                members.enrol(from, to);
                for (; pid < to; pid++) {
                    ProcessControl member = members.get(pid);
                    member.ready();
                    startThread(pid == to - 1 && to < laneEnd ? relay(member) : () -> perform(member));
                }
            } catch (Throwable outOfThreads) {
                abandon(pid, outOfThreads);
            }
        }

        private Runnable relay(ProcessControl member) {
            long queued = System.nanoTime();
            return () -> {
                launchNext(System.nanoTime() - queued);
                perform(member);
            };
        }

        /** Waves grow where turns on a carrier are far apart, and where members last, so that small ones save nothing. */
        private void launchNext(long waitedNanos) {
            try {
                boolean lasting = members.sweep(previous, from) > (from - previous) / 2;
                long length = (long) to - from;
                boolean slow = waitedNanos > length * SLOW_NANOS_PER_MEMBER;
                length = Math.max(LEAST_WAVE, slow || lasting ? 2 * length : length / 2);
                new Wave(from, to, (int) Math.min(laneEnd, to + length), laneEnd).launch();
            } catch (Throwable outOfMemory) {
                abandon(to, outOfMemory);
            }
        }

        /** The rest of the lane will never start. */
        private void abandon(int first, Throwable reason) {
            fail(reason);
            members.end(first, laneEnd);
            countEnded(laneEnd - first);
        }
    }

    private void startThread(Runnable process) {
        switch (execution.model) {
            case FIBERS -> Fiber.start(process::run);
            case VIRTUAL_THREADS -> VIRTUAL.newThread(process).start();
            case PLATFORM_THREADS -> Thread.ofPlatform().daemon().start(process);
        }
    }

    private void perform(ProcessControl member) {
        try {
            Thread.currentThread().setName("process-" + member.pid());
            Throwable failure = member.live(bodies.get(member.pid()));
            if (member.isCancelled() && !anyCancelled) {
                anyCancelled = true;
            }
            if (failure != null && member.isCancelled()) {
                if (!member.wasCancelledAlone()) {
                    cutShort = true;
                }
                Failures.besideCancellation(failure).forEach(this::fail);
            } else if (failure != null) {
                fail(failure);
            }
        } catch (OutOfMemoryError beforeItsBody) {
            fail(beforeItsBody);
        } finally {
            member.end();
            countEnded(1);
        }
        if (members.keepsAll) {
            member.letGoOfThread();
        }
    }

    boolean isAnyCancelled() {
        return anyCancelled;
    }

    private void fail(Throwable failure) {
        // Every fiber of a stuck group gets the same report.
        if (!(failure instanceof StuckException && failures.first() instanceof StuckException)) {
            failures.add(failure);
        }
        cancel();
    }

    private void countEnded(int count) {
        if (running.addAndGet(-count) == 0) {
            ended.open();
            end.set();
            cancelLeftovers();
        }
    }

    void cancel() {
        if (cancelled.compareAndSet(false, true)) {
            members.cancel();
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

    /**
     * Starts the members, and does not return before all have ended, whatever happens. Returns false if they had to be
     * cancelled after {@code nanos}, which may be {@link Waiter#FOR_EVER}.
     */
    boolean run(long nanos) throws InterruptedException {
        failures.expect();
        long began = nanos == Waiter.FOR_EVER ? 0 : System.nanoTime();
        start();
        boolean inTime;
        try {
            inTime = awaitEnd(nanos == Waiter.FOR_EVER ? nanos : Math.max(nanos, 0) - (System.nanoTime() - began));
        } catch (InterruptedException | StuckException | VirtualMachineError reason) {
            cancelAndAwait();
            if (reason instanceof InterruptedException) {
                // One exception stands for all the interrupts so far.
                Thread.interrupted();
            }
            Throwable failure = outcome();
            if (failure != null
                    && !failure.equals(reason)
                    && !(failure instanceof StuckException && reason instanceof StuckException)) {
                reason.addSuppressed(failure);
            }
            throw reason;
        }
        if (!inTime) {
            cancelAndAwait();
        }
        throwOutcome();
        if (Thread.interrupted() || cutShort) {
            throw new InterruptedException();
        }
        return inTime;
    }

    private boolean awaitEnd(long nanos) throws InterruptedException {
        if (nanos == Waiter.FOR_EVER) {
            if (!ended.isOpen() && !FOR_THE_END.spinUntil(ended::isOpen)) {
                ended.await(this);
            }
            return awaitGroup(nanos);
        }
        long began = System.nanoTime();
        return ended.await(this, Waiter.Kind.TIMED, nanos)
                && awaitGroup(Math.max(nanos, 0) - (System.nanoTime() - began));
    }

    /** Keeps an interrupt for later. */
    private void cancelAndAwait() {
        cancel();
        ended.awaitRegardless(this);
        Interrupts.awaitRegardless(() -> awaitGroup(Waiter.FOR_EVER));
    }

    /** Cancels and joins, and throws a failure unless a joiner has had it: it may be the one that is being thrown. */
    void close() {
        requireOutside();
        boolean known = joined;
        failures.expect();
        cancelAndAwait();
        Throwable failure = outcome();
        if (failure != null && !known) {
            throw Failures.unchecked(failure);
        }
    }

    /** Returns false if the time ran out; {@code nanos} may be {@link Waiter#FOR_EVER}. */
    boolean join(long nanos) throws InterruptedException {
        requireOutside();
        boolean over = failures.await(() -> awaitEnd(nanos));
        if (over) {
            throwOutcome();
        }
        return over;
    }

    private void requireOutside() {
        if (isInside()) {
            throw new IllegalStateException("A Fork cannot be joined from inside");
        }
    }

    private boolean isInside() {
        if (Fiber.isInside() && FiberGroup.current().equals(group)) {
            return true;
        }
        return WaitHook.current() instanceof ProcessControl caller && members.contains(caller);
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

    private void throwOutcome() {
        Throwable failure = outcome();
        if (failure != null) {
            throw Failures.unchecked(failure);
        }
    }

    private @Nullable Throwable outcome() {
        members.awaitExits();
        if (call != null) {
            call.joined();
        }
        joined = true;
        return failures.deliver();
    }

    @Override
    public LongStream holders() {
        return members.runningThreadIds();
    }

    /** The three ways to compose processes. */
    enum Constructor {
        SEQ("Seq"),
        PAR("Par"),
        FORK("Fork");

        final String title;

        Constructor(String title) {
            this.title = title;
        }
    }
}
