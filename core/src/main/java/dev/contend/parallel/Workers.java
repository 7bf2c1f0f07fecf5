package dev.contend.parallel;

import dev.contend.fiber.Fiber;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.Waiter;
import dev.contend.process.Execution;
import dev.contend.process.Par;

/**
 * Who runs a {@link MapReduce} or a vector statement. The calling thread is worker 0, and the others help it. A fiber
 * instead waits for a thread that stands in for it, so that the rest of its group runs on.
 *
 * <p>The count is an upper limit: a short run may be over before a helper arrives. So the functions of one run must not
 * wait for each other.
 *
 * <p>When a function fails, no further partition is begun, the other workers are interrupted (the caller only
 * once it waits, or after a second) and awaited, and the first
 * failure is thrown with later ones suppressed: an unchecked one as it is, a checked one inside a {@link
 * java.util.concurrent.CompletionException}. An interrupt of the caller stops the run in the same way, at the caller's
 * next wait or partition, and is thrown as {@link InterruptedException}. No function is running once a run has ended.
 * An interrupt that comes after a failure stays set, or is thrown with the failure suppressed. One that coincides with the
 * run's own interrupt of the caller may be lost, unless it is the cancellation of a process.
 */
public abstract sealed class Workers permits SharedWorkers, OnDemand, WorkerPool {
    /** Far more than any machine has cores, so a higher count is a mistake. */
    private static final int MOST = 32_767;

    private final int count;
    final SpinPolicy spinPolicy;

    Workers(int count) {
        if (count < 1 || count > MOST) {
            throw new IllegalArgumentException("The number of workers must be from 1 to " + MOST + ", not " + count);
        }
        this.count = count;
        spinPolicy = SpinPolicy.forGroup(count, true);
    }

    /**
     * One worker for each core, borrowed from {@link java.util.concurrent.ForkJoinPool#commonPool} when it has a thread
     * free. They are no processes, so a function cannot use {@link dev.contend.process.Self}. This is the default.
     */
    public static Workers shared() {
        return SharedWorkers.INSTANCE;
    }

    /** One worker for each core, {@linkplain #onDemand(int) on demand}. */
    public static Workers onDemand() {
        return OnDemand.FOR_EACH_CORE;
    }

    /**
     * Workers that each run starts as virtual threads, and that end with it.
     *
     * @throws IllegalArgumentException unless the count is from 1 to 32,767
     */
    public static Workers onDemand(int count) {
        return new OnDemand(count);
    }

    /**
     * Starts workers now, as platform threads, for any number of runs.
     *
     * @throws IllegalArgumentException unless the count is from 1 to 32,767
     */
    public static WorkerPool pool(int count) {
        return new WorkerPool(count);
    }

    /** How many there are, the caller included. */
    public final int count() {
        return count;
    }

    /** Runs the task once for each partition. */
    final void run(int partitions, ParallelJob.Task task) throws InterruptedException {
        checkOpen();
        Waiter.checkInterrupt();
        if (partitions == 0) {
            return;
        }
        var job = new ParallelJob(partitions, Math.min(count, partitions), task);
        if (Fiber.isInside()) {
            Par.run(Execution.VIRTUAL_THREADS, _ -> leadWithHelp(job));
        } else {
            leadWithHelp(job);
        }
    }

    void checkOpen() {}

    abstract void leadWithHelp(ParallelJob job) throws InterruptedException;
}
