package dev.contend.parallel;

import dev.contend.internal.Failures;
import dev.contend.internal.Gathering;
import dev.contend.internal.Hook;
import dev.contend.internal.Latch;
import dev.contend.internal.Waiter;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * One pass over some partitions. Its leader is worker 0 and can do all of it alone; helpers join if they come in time.
 * So a job never waits for a thread to become free, and jobs can nest in one pool.
 */
final class Job {
    /*
     * Design. A worker takes its seat and then reads `stopped`; whoever stops the job writes that and then interrupts
     * the seated, holding the monitor. So no worker misses a stop. On leaving the order is the same, and a worker that
     * sees the stop passes through the monitor: no interrupt reaches a thread that has gone on to something else.
     */

    private static final int LEADER = 0;

    interface Task {
        void run(int partition, int worker) throws Exception;
    }

    private final Task task;
    private final Shares shares;
    private final AtomicReferenceArray<@Nullable Thread> seats;

    /** The leader counts from the start. Once this is 0 nobody may join. */
    private final AtomicInteger present = new AtomicInteger(1);

    private final Latch deserted = new Latch();
    private final Failures failures = new Failures();
    private volatile boolean stopped;

    // Guarded by the monitor until the job is deserted.
    private @Nullable InterruptedException leadersInterrupt;
    private boolean leaderCancelled;

    /** Whether the process that leads had been cancelled, and so had its one interrupt, when it began to. */
    private boolean cancelledBefore;

    Job(int partitions, int workers, Task task) {
        this.task = task;
        shares = new Shares(partitions, workers);
        seats = new AtomicReferenceArray<>(workers);
    }

    /** Their ids are 1 to this. */
    int helpers() {
        return seats.length() - 1;
    }

    /** Works until nothing is left to take. Never throws. */
    void help(int worker) {
        if (present.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0) {
            work(worker);
            if (present.decrementAndGet() == 0) {
                deserted.open();
            }
        }
    }

    /** Works, waits until every helper has left, and throws what stopped the job. */
    void lead(Gathering gathering) throws InterruptedException {
        cancelledBefore = Hook.current().isCancelled();
        long began = System.nanoTime();
        work(LEADER);
        if (present.decrementAndGet() > 0 && !gathering.until(() -> present.get() == 0)) {
            // A yield could hand a whole time slice to a stranger, and the run would wait for that.
            Vigil.keep(seats.length(), System.nanoTime() - began, Thread::onSpinWait, () -> present.get() == 0);
            awaitHelpers();
        }
        if (stopped) {
            throwOutcome();
        }
    }

    private void work(int worker) {
        seats.set(worker, Thread.currentThread());
        try {
            int partition;
            while (!stopped && (partition = shares.take(worker)) != Shares.NONE) {
                if (worker == LEADER) {
                    Waiter.checkInterrupt();
                }
                task.run(partition, worker);
            }
        } catch (Throwable thrown) {
            stop(thrown, worker);
        }
        seats.set(worker, null);
        if (stopped) {
            forgetCancellation(worker);
        }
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

    private synchronized void stop(Throwable thrown, int worker) {
        boolean first = !stopped;
        if (first) {
            failures.expect();
            stopped = true;
            interruptAllBut(worker);
        }
        InterruptedException interrupt = Failures.interruptIn(thrown);
        if (interrupt != null && worker == LEADER && !leaderCancelled) {
            leadersInterrupt = interrupt;
        } else if (first) {
            failures.add(interrupt != null ? interrupt : thrown);
        } else {
            Failures.besideCancellation(thrown).forEach(failures::add);
        }
    }

    private void interruptAllBut(int stopper) {
        for (int worker = 0; worker < seats.length(); worker++) {
            Thread thread = seats.get(worker);
            if (thread != null && worker != stopper && !thread.isInterrupted()) {
                leaderCancelled |= worker == LEADER;
                thread.interrupt();
            }
        }
    }

    private synchronized void forgetCancellation(int worker) {
        if (worker != LEADER) {
            Thread.interrupted();
        } else if (leaderCancelled) {
            Thread.interrupted();
            leaderCancelled = false;
            // An interrupt from outside cannot be told from ours, unless it cancels a process, which leaves a mark.
            if (!cancelledBefore && Hook.current().isCancelled()) {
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
