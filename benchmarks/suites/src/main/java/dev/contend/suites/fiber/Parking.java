package dev.contend.suites.fiber;

import dev.contend.suites.worker.RanOnceCheck;
import dev.contend.suites.worker.Rounds;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Rounds of tasks that are all parked at once, and then let go. An operation is one task's whole life. */
final class Parking {
    private final int count;
    private final RanOnceCheck leavers;
    private final AtomicInteger arrived = new AtomicInteger();
    private volatile boolean open;
    private volatile boolean slippedThrough;

    Parking(int count) {
        this.count = count;
        leavers = new RanOnceCheck(count);
    }

    Rounds run(Tasks tasks, long nanos) throws InterruptedException {
        return run(tasks, nanos, () -> {});
    }

    /** Runs one round, and returns the heap that survives a full collection, in bytes for each parked task. */
    double weigh(Tasks tasks) throws InterruptedException {
        var withTasks = new AtomicLong();
        long without = liveHeap();
        run(tasks, 0, () -> withTasks.set(liveHeap()));
        // Or the next turns would pay for collecting them.
        System.gc();
        return (double) (withTasks.get() - without) / count;
    }

    private Rounds run(Tasks tasks, long nanos, Runnable whileParked) throws InterruptedException {
        var rounds = new Rounds(nanos, count, this::endRound);
        tasks.park(count, arrived::incrementAndGet, () -> mayOpen(whileParked), this::leave, rounds::next);
        return rounds;
    }

    private boolean mayOpen(Runnable whileParked) {
        if (arrived.get() < count) {
            return false;
        }
        whileParked.run();
        open = true;
        return true;
    }

    private void leave(int task) {
        if (!open) {
            slippedThrough = true;
        }
        leavers.answer(task);
    }

    private void endRound() {
        if (slippedThrough) {
            throw new AssertionError("a task passed the gate before it was opened");
        }
        leavers.endRound();
        arrived.set(0);
        open = false;
    }

    /** As the collector left it, without the buffers that threads have taken since. */
    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }
}
