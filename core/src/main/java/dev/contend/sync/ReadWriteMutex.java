package dev.contend.sync;

import dev.contend.internal.Deadline;
import dev.contend.internal.Headroom;
import dev.contend.internal.OwnedResource;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.Waiter;
import dev.contend.internal.Waiter.Kind;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A lock for data that is mostly read, made by {@link Mutex#readWrite}. Many threads may hold its read lock, or one its
 * write lock. {@link #readOptimistically} reads without taking either.
 *
 * <p>A writer that waits keeps new readers out, and those who are kept out get their turn as at {@link Mutex#create}, so
 * neither side starves. The rest of the contract is that of {@link Mutex}: a thread that holds either lock gets {@link
 * IllegalMonitorStateException} if it asks for either. There are no conditions.
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class ReadWriteMutex implements ReadWriteLock {
    /*
     * A sequence lock over a mutex. A writer takes the mutex, makes the version odd, and waits for the readers to leave.
     * A reader adds itself and then looks at the version. All those accesses are volatile, so one sees the other. A reader
     * that meets a writer leaves, and comes back holding the mutex for a moment, when there can be no writer.
     */

    /** After this many writers have spoilt a read, the next try holds the lock. */
    private static final int OPTIMISTIC_TRIES = 2;

    private final BargingMutex mutex;
    private final ReaderSet readers = new ReaderSet();
    private final SpinPolicy forWriter;
    private final SpinPolicy forReaders;
    private final Lock readLock = new ReadLock();
    private final Lock writeLock = new WriteLock();

    /** Changed only by the mutex's owner. */
    private volatile long version;

    /** The writer, while it sleeps until the readers have left. */
    private volatile @Nullable Waiter draining;

    ReadWriteMutex(int spinNanos) {
        mutex = new BargingMutex(spinNanos, BargingPolicy.PATIENCE_NANOS);
        forWriter = SpinPolicy.forOwner(spinNanos);
        forReaders = SpinPolicy.forOwner(spinNanos);
    }

    @Override
    public Lock readLock() {
        return readLock;
    }

    @Override
    public Lock writeLock() {
        return writeLock;
    }

    /**
     * Returns or throws what {@code reader} does in a run that no writer disturbed. That usually writes no shared memory.
     * If writers keep interfering, it takes the read lock, and may wait. It may be called while holding either lock.
     *
     * <p>A disturbed run sees data that is half changed. Its result or exception is dropped, and it is run again. So the
     * reader must have no effects, and must end whatever it sees: read fields and arrays this way, but walk a linked
     * structure that writers relink under {@link #readLock}.
     */
    public <T extends @Nullable Object> T readOptimistically(Supplier<? extends T> reader) {
        for (int tries = 0; tries < OPTIMISTIC_TRIES; tries++) {
            long before = version;
            if (!isWriting(before)) {
                try {
                    T result = reader.get();
                    if (isStill(before)) {
                        return result;
                    }
                } catch (Throwable thrown) {
                    if (isStill(before)) {
                        throw thrown;
                    }
                }
            }
            if (isHeldByCaller()) {
                return reader.get();
            }
            if (!spinForWriter()) {
                break;
            }
        }
        readLock.lock();
        try {
            return reader.get();
        } finally {
            readLock.unlock();
        }
    }

    private boolean isStill(long before) {
        // The reader's own loads are plain, and must not be put off until after this one.
        VarHandle.acquireFence();
        return version == before;
    }

    private static boolean isWriting(long version) {
        return (version & 1) != 0;
    }

    private boolean spinForWriter() {
        return !isWriting(version) || forWriter.spinUntil(() -> !isWriting(version));
    }

    private boolean isHeldByCaller() {
        return mutex.owner() == Ownership.currentThread() || readers.hasCurrentThread();
    }

    private void begin() {
        Headroom.requireTwice();
        if (readers.hasCurrentThread()) {
            throw new IllegalMonitorStateException(
                    "The current thread already holds the read lock, which is not reentrant and cannot be upgraded");
        }
    }

    /** The forms of {@link Lock}, in terms of one attempt that cannot wait and one that can. */
    private abstract class Side implements Lock {
        /** Follows the taking of the mutex, and lets that go unless this side keeps it. */
        abstract boolean enter(Kind kind, Deadline deadline) throws InterruptedException;

        /** Gets the lock without the mutex, if this side can. */
        boolean bypass(boolean maySpin) {
            return false;
        }

        @Override
        @SuppressWarnings("LockNotBeforeTry") // enter lets go.
        public final void lock() {
            begin();
            if (!bypass(true)) {
                mutex.lock();
                enterUninterruptibly(Deadline.NEVER);
            }
        }

        @Override
        public final boolean tryLock() {
            begin();
            return bypass(false) || (mutex.tryLock() && enterUninterruptibly(Deadline.after(0)));
        }

        private boolean enterUninterruptibly(Deadline deadline) {
            try {
                return enter(Kind.UNINTERRUPTIBLE, deadline);
            } catch (InterruptedException e) {
                throw new AssertionError("an uninterruptible wait was interrupted", e);
            }
        }

        @Override
        public final void lockInterruptibly() throws InterruptedException {
            Waiter.checkInterrupt();
            begin();
            if (!bypass(true)) {
                mutex.lockInterruptibly();
                enter(Kind.INTERRUPTIBLE, Deadline.NEVER);
            }
        }

        @Override
        public final boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
            Deadline deadline = Deadline.after(unit.toNanos(time));
            Waiter.checkInterrupt();
            begin();
            return bypass(time > 0) || (mutex.tryLock(time, unit) && enter(Kind.INTERRUPTIBLE, deadline));
        }

        @Override
        public final Condition newCondition() {
            throw new UnsupportedOperationException("A read-write mutex has no conditions; Mutex.create() has");
        }
    }

    private final class ReadLock extends Side {
        @Override
        boolean bypass(boolean maySpin) {
            if (maySpin ? !spinForWriter() : isWriting(version)) {
                return false;
            }
            readers.addCurrentThread();
            if (isWriting(version)) {
                unlock();
                return false;
            }
            return true;
        }

        @Override
        boolean enter(Kind kind, Deadline deadline) {
            try {
                readers.addCurrentThread();
                return true;
            } finally {
                mutex.unlock();
            }
        }

        @Override
        public void unlock() {
            if (!readers.removeCurrentThread()) {
                throw new IllegalMonitorStateException("The current thread does not hold the read lock");
            }
            // Of several who leave at once, the last sees that all have.
            Waiter writer = draining;
            if (writer != null && readers.isEmpty()) {
                writer.wake();
            }
        }
    }

    private final class WriteLock extends Side implements OwnedResource {
        @Override
        @SuppressWarnings("NonAtomicVolatileUpdate") // The mutex is held.
        boolean enter(Kind kind, Deadline deadline) throws InterruptedException {
            version++;
            // Or an optimistic reader could see what the caller writes, and still the old version.
            VarHandle.storeStoreFence();
            boolean alone = false;
            try {
                alone = readers.isEmpty()
                        || (!deadline.hasPassed()
                                && (forReaders.spinUntil(readers::isEmpty) || parkForReaders(kind, deadline)));
                return alone;
            } finally {
                if (!alone) {
                    unlock();
                }
            }
        }

        private boolean parkForReaders(Kind kind, Deadline deadline) throws InterruptedException {
            Waiter waiter = kind == Kind.UNINTERRUPTIBLE ? new Waiter(this, kind, 0) : deadline.newWaiter(this);
            draining = waiter;
            while (waiter.isWaiting() && !readers.isEmpty()) {
                waiter.park();
            }
            draining = null;
            boolean alone = waiter.grant();
            waiter.finishInterruptibly();
            return alone;
        }

        @Override
        @SuppressWarnings("NonAtomicVolatileUpdate") // The mutex is held.
        public void unlock() {
            mutex.requireOwner();
            version++;
            mutex.unlock();
        }

        @Override
        public LongStream holders() {
            return readers.ids();
        }
    }
}
