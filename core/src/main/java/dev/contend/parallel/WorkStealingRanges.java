package dev.contend.parallel;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Hands out each partition of a run once, by work stealing.
 *
 * <p>A worker goes through its own share from the front. So in repeated runs over the same data it meets what its core
 * has cached, and workers touch no common memory until one runs out. That one then takes from the fullest share, at the
 * end that is farther from its own. It finished first, so its own region is cheap, and where the cost changes gradually
 * the dearest partition is the farthest. Starting the longest job first keeps the finish close (Graham, 1969).
 */
final class WorkStealingRanges {
    static final int NONE = -1;

    /** 128 bytes, since processors fetch cache lines in pairs. */
    private static final int STRIDE = 16;

    private static final long ONE_AT_THE_FRONT = 1L << Integer.SIZE;

    private final int workers;

    /** For each worker, the first partition that is left in the upper half, and the one after the last in the lower. */
    private final AtomicLongArray bounds;

    /** There must be no more workers than partitions. */
    WorkStealingRanges(int partitions, int workers) {
        this.workers = workers;
        bounds = new AtomicLongArray(slot(workers));
        PartitionBounds shares = PartitionBounds.even(partitions, workers);
        for (int worker = 0; worker < workers; worker++) {
            bounds.setPlain(slot(worker), shares.from(worker) * ONE_AT_THE_FRONT + shares.to(worker));
        }
    }

    /** Returns the worker's next partition, or {@link #NONE} once all are taken. */
    int take(int worker) {
        int partition = takeFrom(worker, true);
        while (partition == NONE) {
            int owner = fullest();
            if (owner == NONE) {
                return NONE;
            }
            partition = takeFrom(owner, owner < worker);
        }
        return partition;
    }

    private int takeFrom(int owner, boolean atTheFront) {
        for (long seen = bounds.get(slot(owner)); front(seen) < back(seen); seen = bounds.get(slot(owner))) {
            if (bounds.compareAndSet(slot(owner), seen, atTheFront ? seen + ONE_AT_THE_FRONT : seen - 1)) {
                return atTheFront ? front(seen) : back(seen) - 1;
            }
        }
        return NONE;
    }

    private int fullest() {
        int fullest = NONE;
        int most = 0;
        for (int owner = 0; owner < workers; owner++) {
            long seen = bounds.get(slot(owner));
            if (back(seen) - front(seen) > most) {
                most = back(seen) - front(seen);
                fullest = owner;
            }
        }
        return fullest;
    }

    private static int front(long bounds) {
        return (int) (bounds >>> Integer.SIZE);
    }

    private static int back(long bounds) {
        return (int) bounds;
    }

    /** The first is kept off the array's header, which every access reads. */
    private static int slot(int worker) {
        return (worker + 1) * STRIDE;
    }
}
