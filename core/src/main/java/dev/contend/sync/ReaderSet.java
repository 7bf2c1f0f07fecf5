package dev.contend.sync;

import static dev.contend.sync.Ownership.NOBODY;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The threads that hold a read lock, by id. Each writes a cache line of its own, so readers do not slow each other (as in
 * Dice and Kogan, "BRAVO: Biased Locking for Reader-Writer Locks", 2019). One whose slot is taken goes into a shared set.
 *
 * <p>Only a thread itself adds, seeks and removes its id. Every access is volatile.
 */
final class ReaderSet {
    /** A writer reads them all, which bounds how many are worth having. */
    private static final int SLOTS =
            Math.min(Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors()), 32);

    private static final int LONGS_PER_LINE = 8;

    private final AtomicLongArray slots = new AtomicLongArray((SLOTS + 1) * LONGS_PER_LINE);
    private final Set<Thread> overflow = ConcurrentHashMap.newKeySet();

    /** The set's own size is an estimate while it changes. */
    private final AtomicInteger overflowing = new AtomicInteger();

    private static int indexOf(long id) {
        return (((int) id & (SLOTS - 1)) + 1) * LONGS_PER_LINE;
    }

    void addCurrentThread() {
        long id = Ownership.currentThread();
        if (!slots.compareAndSet(indexOf(id), NOBODY, id)) {
            try {
                overflow.add(Thread.currentThread());
            } catch (OutOfMemoryError thrown) {
                // The set grows after it has added.
                removeFromOverflow();
                throw thrown;
            }
            overflowing.incrementAndGet();
        }
    }

    boolean hasCurrentThread() {
        long id = Ownership.currentThread();
        return slots.get(indexOf(id)) == id || (overflowing.get() > 0 && overflow.contains(Thread.currentThread()));
    }

    /** Returns whether it was there. */
    boolean removeCurrentThread() {
        long id = Ownership.currentThread();
        // Not a plain store, whose first use would take memory. Adding has used this already.
        if (slots.compareAndSet(indexOf(id), id, NOBODY)) {
            return true;
        }
        boolean removed = removeFromOverflow();
        if (removed) {
            overflowing.decrementAndGet();
        }
        return removed;
    }

    private boolean removeFromOverflow() {
        try {
            return overflow.remove(Thread.currentThread());
        } catch (OutOfMemoryError _) {
            // The set takes memory only to count what it has removed.
            return true;
        }
    }

    /** Sees every thread that was added before the call and is still there after it. */
    boolean isEmpty() {
        for (int slot = 0; slot < SLOTS; slot++) {
            if (slots.get(indexOf(slot)) != NOBODY) {
                return false;
            }
        }
        return overflowing.get() == 0;
    }

    LongStream ids() {
        return LongStream.concat(
                IntStream.range(0, SLOTS)
                        .mapToLong(slot -> slots.get(indexOf(slot)))
                        .filter(id -> id != NOBODY),
                overflow.stream().mapToLong(Thread::threadId));
    }
}
