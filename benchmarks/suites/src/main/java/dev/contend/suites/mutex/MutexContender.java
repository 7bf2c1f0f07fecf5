package dev.contend.suites.mutex;

import dev.contend.suites.table.Contender;
import dev.contend.suites.table.UsersClass;
import dev.contend.sync.Mutex;
import dev.contend.sync.ReadWriteMutex;
import dev.contend.sync.SpinLocks;
import java.util.Optional;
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
    MUTEX("Mutex.create()", Mutex::create),
    MUTEX_FAIR("Mutex.fair()", Mutex::fair),
    RW_MUTEX("Mutex.readWrite(), reading optimistically", OptimisticAdapter::new),
    RW_MUTEX_LOCKED("Mutex.readWrite(), taking the read lock", Mutex::readWrite),
    SYNCHRONIZED("a synchronized method", MonitorAdapter::new),
    REENTRANT("new ReentrantLock()", ReentrantLock::new),
    REENTRANT_FAIR("new ReentrantLock(true)", () -> new ReentrantLock(true)),
    TAS("SpinLocks.testAndSet()", SpinLocks::testAndSet),
    BACKOFF("SpinLocks.backoff()", SpinLocks::backoff),
    TICKET("SpinLocks.ticket()", SpinLocks::ticket),
    CLH("SpinLocks.clh()", SpinLocks::clh),
    MCS("SpinLocks.mcs()", SpinLocks::mcs),
    READ_WRITE("new ReentrantReadWriteLock()", ReentrantReadWriteLock::new),
    STAMPED("new StampedLock(), reading optimistically", StampedLockAdapter::new);

    private final String description;

    /** Makes a {@link Lock}, a {@link ReadWriteLock}, or the adapter of something else. */
    private final Supplier<Object> factory;

    MutexContender(String description, Supplier<Object> factory) {
        this.description = description;
        this.factory = factory;
    }

    @Override
    public String description() {
        return description;
    }

    /** A new lock of the contender with this label, or else of the user's class with this name. */
    static LockAdapter create(String impl) {
        Optional<MutexContender> known = Contender.labelled(impl, values());
        return switch (known.isPresent() ? known.get().factory.get() : UsersClass.create(impl)) {
            case ReadWriteLock both -> new ExplicitLockAdapter(both.writeLock(), both.readLock());
            case Lock lock -> new ExplicitLockAdapter(lock, lock);
            case Object adapter -> (LockAdapter) adapter;
        };
    }

    /** For a contender that is a {@link Lock}. */
    static Lock createLock(String impl) {
        return (Lock) Contender.labelled(impl, values()).orElseThrow().factory.get();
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

    private static final class OptimisticAdapter implements LockAdapter {
        private final ReadWriteMutex lock = Mutex.readWrite();

        @Override
        public void write(Runnable section) {
            lock.writeLock().lock();
            try {
                section.run();
            } finally {
                lock.writeLock().unlock();
            }
        }

        @Override
        public boolean read(BooleanSupplier section) {
            return lock.readOptimistically(section::getAsBoolean);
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
