package dev.contend.parallel;

import dev.contend.internal.Failures;
import dev.contend.internal.Latch;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.WaitHook;
import dev.contend.internal.Waiter;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over some partitions. Its leader is worker 0 and can do all of it alone; helpers join if they come in time.
 * So a job never waits for a thread to become free, and jobs can nest in one pool.
 */
final class ParallelJob {
    /*
     * Design. A worker takes its seat and then reads `stopped`; whoever stops the job writes that and then interrupts
     * the seated, holding the monitor. So no worker misses a stop. On leaving the order is the same, and a worker that
     * sees the stop passes through the monitor: no interrupt reaches a thread that has gone on to something else.
     *
     * The leader is the caller's thread, on which an interrupt from the job and one from outside would merge into one. So
     * it is interrupted only when it is seen to wait or takes long, and otherwise ends its partition undisturbed.
     */

    private static final int LEADER = 0;
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** A function may wait where its thread's state does not show it, as in a socket's read, or poll for an interrupt. */
    private static final long LEADERS_GRACE_NANOS = 1_000_000_000;

    private static final long LOOK_NANOS = 200_000;

    interface Task {
        void run(int partition, int worker) throws Exception;
    }

    private final Task task;
    private final WorkStealingRanges shares;
    private final AtomicReferenceArray<@Nullable Thread> seats;

    /** The leader counts from the start. Once this is 0 nobody may join. */
    private final AtomicInteger present = new AtomicInteger(1);

    private final Latch deserted = new Latch();
    private final Failures failures = new Failures();
    private volatile boolean stopped;

    // Guarded by the monitor until the job is deserted.
    private @Nullable InterruptedException leadersInterrupt;
    private boolean leaderCancelled;
    private boolean leaderAnswered;

    /** Whether the process that leads had been cancelled, and so had its one interrupt, when it began to. */
    private boolean cancelledBefore;

    ParallelJob(int partitions, int workers, Task task) {
        this.task = task;
        shares = new WorkStealingRanges(partitions, workers);
        seats = new AtomicReferenceArray<>(workers);
    }

    /** Their ids are 1 to this. */
    int helpers() {
        return seats.length() - 1;
    }

    /** Works until nothing is left to take. Never throws. */
    void help(int worker) {
        if (present.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0) {
            try {
                work(worker);
            } finally {
                if (present.decrementAndGet() == 0) {
                    deserted.open();
                }
            }
        }
    }

    /** Works, waits until every helper has left, and throws what stopped the job. */
    void lead(SpinPolicy spinPolicy) throws InterruptedException {
        cancelledBefore = WaitHook.current().isCancelled();
        long began = System.nanoTime();
        work(LEADER);
        if (present.decrementAndGet() > 0 && !spinPolicy.until(() -> present.get() == 0)) {
            // A yield could hand a whole time slice to an unrelated thread, and the run would wait for that.
            stayAwake(seats.length(), System.nanoTime() - began, false, () -> present.get() == 0);
            awaitHelpers();
        }
        if (stopped) {
            throwOutcome();
        }
    }

    /**
     * Workers finish apart, and the next run often follows, by a small part of a run's length. Parking in that gap would add
     * a wake-up to the run, which beside more than a millisecond hardly counts.
     */
    static boolean stayAwake(int workers, long workedNanos, boolean yields, BooleanSupplier ready) {
        return workers <= CORES && SpinPolicy.stayAwake(Math.min(workedNanos / 2, 1_000_000), yields, ready);
    }

    private void work(int worker) {
        seats.set(worker, Thread.currentThread());
        boolean stopper = false;
        try {
            int partition;
            while (!stopped && (partition = shares.take(worker)) != WorkStealingRanges.NONE) {
                if (worker == LEADER) {
                    Waiter.checkInterrupt();
                }
                task.run(partition, worker);
            }
        } catch (Throwable thrown) {
            stopper = stop(thrown, worker);
        } finally {
            seats.set(worker, null);
        }
        if (stopped) {
            forgetCancellation(worker);
        }
        if (stopper && worker != LEADER) {
            hurryLeader();
        }
    }

    private void hurryLeader() {
        Waiter nap = new Waiter(this, Waiter.Kind.UNINTERRUPTIBLE, 0);
        long began = System.nanoTime();
        while (!interruptLeaderIfHeldUp(System.nanoTime() - began >= LEADERS_GRACE_NANOS)) {
            nap.parkAtMost(LOOK_NANOS);
        }
    }

    /** Returns false if the leader is still at work and has been left to it. */
    private synchronized boolean interruptLeaderIfHeldUp(boolean late) {
        Thread leader = seats.get(LEADER);
        if (leader == null) {
            return true;
        }
        Thread.State state = leader.getState();
        boolean heldUp = late || state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
        if (heldUp && !leader.isInterrupted()) {
            leaderCancelled = true;
            leader.interrupt();
        }
        return heldUp;
    }

    private void awaitHelpers() {
        try {
            deserted.await(this);
        } catch (InterruptedException e) {
            if (stopped) {
                // It has lost to a failure, and stays set as it would if the helpers had left sooner.
                Thread.currentThread().interrupt();
            } else {
                stop(e, LEADER);
            }
            deserted.awaitRegardless(this);
        }
    }

    /** Returns whether this was the first to stop the job. */
    private synchronized boolean stop(Throwable thrown, int worker) {
        boolean first = !stopped;
        if (first) {
            failures.expect();
            stopped = true;
            interruptHelpersBut(worker);
        }
        InterruptedException interrupt = Failures.interruptIn(thrown);
        if (interrupt != null && worker == LEADER && !leaderCancelled) {
            leadersInterrupt = interrupt;
        } else if (first) {
            failures.add(interrupt != null ? interrupt : thrown);
        } else {
            Failures.besideCancellation(thrown).forEach(failures::add);
        }
        if (worker == LEADER && leaderCancelled && thrown instanceof InterruptedException) {
            // The exception has used up the job's interrupt, so one that is still set came from outside.
            leaderAnswered = true;
        }
        return first;
    }

    private void interruptHelpersBut(int stopper) {
        for (int worker = LEADER + 1; worker < seats.length(); worker++) {
            Thread thread = seats.get(worker);
            if (thread != null && worker != stopper && !thread.isInterrupted()) {

                thread.interrupt();
            }
        }
    }

    private synchronized void forgetCancellation(int worker) {
        if (worker != LEADER) {
            Thread.interrupted();
        } else if (leaderCancelled) {
            if (!leaderAnswered) {
                Thread.interrupted();
            }
            leaderCancelled = false;
            // One from outside may have merged with ours. If it cancels a process, it has left a mark.
            if (!cancelledBefore && WaitHook.current().isCancelled()) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void throwOutcome() throws InterruptedException {
        Throwable failure = failures.deliver();
        if (leadersInterrupt == null) {
            throw Failures.unchecked(Objects.requireNonNull(failure));
        }
        if (failure != null) {
            leadersInterrupt.addSuppressed(failure);
        }
        // One exception stands for all the interrupts so far.
        Thread.interrupted();
        throw leadersInterrupt;
    }
}
