package dev.contend.suites.mutex;

import dev.contend.suites.table.Contender;
import dev.contend.sync.Mutex;
import dev.contend.sync.SpinLocks;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The locks of the suite. One more line here, and a lock is tested, measured and plotted. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum MutexContender implements Contender {
    MUTEX("Mutex.create()", () -> ExplicitLockAdapter.of(Mutex.create())),
    MUTEX_FAIR("Mutex.fair()", () -> ExplicitLockAdapter.of(Mutex.fair())),
    SYNCHRONIZED("a synchronized method", MonitorAdapter::new),
    REENTRANT("new ReentrantLock()", () -> ExplicitLockAdapter.of(new ReentrantLock())),
    REENTRANT_FAIR("new ReentrantLock(true)", () -> ExplicitLockAdapter.of(new ReentrantLock(true))),
    TAS("SpinLocks.testAndSet()", () -> ExplicitLockAdapter.of(SpinLocks.testAndSet())),
    BACKOFF("SpinLocks.backoff()", () -> ExplicitLockAdapter.of(SpinLocks.backoff())),
    TICKET("SpinLocks.ticket()", () -> ExplicitLockAdapter.of(SpinLocks.ticket())),
    CLH("SpinLocks.clh()", () -> ExplicitLockAdapter.of(SpinLocks.clh())),
    MCS("SpinLocks.mcs()", () -> ExplicitLockAdapter.of(SpinLocks.mcs())),
    READ_WRITE("new ReentrantReadWriteLock()", () -> ExplicitLockAdapter.of(new ReentrantReadWriteLock())),
    STAMPED("new StampedLock(), reading optimistically", StampedLockAdapter::new);

    private final String description;
    private final Supplier<LockAdapter> factory;

    MutexContender(String description, Supplier<LockAdapter> factory) {
        this.description = description;
        this.factory = factory;
    }

    @Override
    public String description() {
        return description;
    }

    /** A new lock of the contender with this label, or else of the user's class with this name. */
    static LockAdapter create(String impl) throws ReflectiveOperationException {
        for (MutexContender contender : values()) {
            if (contender.label().equals(impl)) {
                return contender.factory.get();
            }
        }
        try {
            return ExplicitLockAdapter.of(
                    Class.forName(impl).asSubclass(Lock.class).getConstructor().newInstance());
        } catch (InvocationTargetException e) {
            throw new IllegalStateException("the constructor threw " + e.getCause(), e);
        }
    }

    /** The language's own {@code synchronized}. */
    private static final class MonitorAdapter implements LockAdapter {
        @Override
        public synchronized void write(Runnable section) {
            section.run();
        }

        @Override
        public synchronized boolean read(BooleanSupplier section) {
            return section.getAsBoolean();
        }
    }

    /** Any {@link Lock}, or the two halves of a {@link ReadWriteLock}. */
    private record ExplicitLockAdapter(Lock writeLock, Lock readLock) implements LockAdapter {
        static LockAdapter of(Lock lock) {
            return new ExplicitLockAdapter(lock, lock);
        }

        static LockAdapter of(ReadWriteLock lock) {
            return new ExplicitLockAdapter(lock.writeLock(), lock.readLock());
        }

        @Override
        public void write(Runnable section) {
            Lock lock = writeLock;
            lock.lock();
            try {
                section.run();
            } finally {
                lock.unlock();
            }
        }

        @Override
        public boolean read(BooleanSupplier section) {
            Lock lock = readLock;
            lock.lock();
            try {
                return section.getAsBoolean();
            } finally {
                lock.unlock();
            }
        }
    }

    /** {@link StampedLock} as its documentation advises: read optimistically, and lock only if a writer interfered. */
    private static final class StampedLockAdapter implements LockAdapter {
        private final StampedLock lock = new StampedLock();

        @Override
        public void write(Runnable section) {
            long stamp = lock.writeLock();
            try {
                section.run();
            } finally {
                lock.unlockWrite(stamp);
            }
        }

        @Override
        public boolean read(BooleanSupplier section) {
            long stamp = lock.tryOptimisticRead();
            if (stamp != 0) {
                boolean answer = section.getAsBoolean();
                if (lock.validate(stamp)) {
                    return answer;
                }
            }
            stamp = lock.readLock();
            try {
                return section.getAsBoolean();
            } finally {
                lock.unlockRead(stamp);
            }
        }
    }
}
