package dev.contend.suites.mutex;

import dev.contend.suites.crew.Contender;
import dev.contend.sync.Mutex;
import dev.contend.sync.SpinLocks;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** The locks of the suite. One more line here, and a lock is tested, measured and plotted. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum MutexContender implements Contender {
    MUTEX("Mutex.create()", () -> LockGuard.of(Mutex.create())),
    MUTEX_FAIR("Mutex.fair()", () -> LockGuard.of(Mutex.fair())),
    SYNCHRONIZED("a synchronized method", MonitorGuard::new),
    REENTRANT("new ReentrantLock()", () -> LockGuard.of(new ReentrantLock())),
    REENTRANT_FAIR("new ReentrantLock(true)", () -> LockGuard.of(new ReentrantLock(true))),
    TAS("SpinLocks.testAndSet()", () -> LockGuard.of(SpinLocks.testAndSet())),
    BACKOFF("SpinLocks.backoff()", () -> LockGuard.of(SpinLocks.backoff())),
    TICKET("SpinLocks.ticket()", () -> LockGuard.of(SpinLocks.ticket())),
    CLH("SpinLocks.clh()", () -> LockGuard.of(SpinLocks.clh())),
    MCS("SpinLocks.mcs()", () -> LockGuard.of(SpinLocks.mcs())),
    READ_WRITE("new ReentrantReadWriteLock()", () -> LockGuard.of(new ReentrantReadWriteLock())),
    STAMPED("new StampedLock(), reading optimistically", StampedGuard::new);

    private final String description;
    private final Supplier<Guard> factory;

    MutexContender(String description, Supplier<Guard> factory) {
        this.description = description;
        this.factory = factory;
    }

    @Override
    public String description() {
        return description;
    }

    /** A new lock of the contender with this label, or else of the user's class with this name. */
    static Guard create(String impl) throws ReflectiveOperationException {
        for (MutexContender contender : values()) {
            if (contender.label().equals(impl)) {
                return contender.factory.get();
            }
        }
        try {
            return LockGuard.of(
                    Class.forName(impl).asSubclass(Lock.class).getConstructor().newInstance());
        } catch (InvocationTargetException e) {
            throw new IllegalStateException("the constructor threw " + e.getCause(), e);
        }
    }
}
