package dev.contend.sync;

import dev.contend.internal.CacheLinePadding;
import dev.contend.internal.OwnedResource;
import dev.contend.internal.Waiter;
import dev.contend.internal.Waiter.Kind;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The waiting forms of {@link Lock} over one slow path, for the mutexes whose waiters park. */
abstract sealed class ParkingMutex extends CacheLinePadding implements Lock, OwnedResource
        permits BargingMutex, FairMutex {
    private final boolean spins;

    ParkingMutex(boolean spins) {
        this.spins = spins;
    }

    /**
     * Spins for the mutex and returns null if that wins it; otherwise joins the line with a new waiter. Making the
     * waiter this late keeps brief contention free of allocation.
     */
    abstract @Nullable Waiter acquireOrEnqueue(Kind kind, long timeoutNanos);

    /** Puts another thread's waiter at the end of the line. Only the owner calls this. */
    abstract void enqueueSignalled(Waiter waiter);

    /** Waits in line until the thread owns the mutex. Returns false, having left the line, if cancelled first. */
    abstract boolean awaitTurn(Waiter waiter);

    abstract long owner();

    abstract boolean letsOthersOvertake();

    /** Unlocks for a thread that is about to wait for a signal. */
    void unlockToWait() {
        unlock();
    }

    final void requireOwner() {
        Ownership.requireOwner(owner());
    }

    @Override
    public final LongStream holders() {
        return LongStream.of(owner());
    }

    @Override
    public final void lock() {
        if (!tryLock()) {
            acquireUninterruptibly();
        }
    }

    private void acquireUninterruptibly() {
        Waiter waiter = acquireOrEnqueue(Kind.UNINTERRUPTIBLE, 0);
        if (waiter != null) {
            awaitTurn(waiter);
            waiter.finish();
        }
    }

    @Override
    public final void lockInterruptibly() throws InterruptedException {
        Waiter.checkInterrupt();
        if (!tryLock()) {
            acquireInterruptibly(Kind.INTERRUPTIBLE, 0);
        }
    }

    @Override
    public final boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        long nanos = unit.toNanos(time);
        Waiter.checkInterrupt();
        return tryLock() || (nanos > 0 && acquireInterruptibly(Kind.TIMED, nanos));
    }

    private boolean acquireInterruptibly(Kind kind, long timeoutNanos) throws InterruptedException {
        Waiter waiter = acquireOrEnqueue(kind, timeoutNanos);
        if (waiter == null) {
            return true;
        }
        boolean acquired = awaitTurn(waiter);
        waiter.finishInterruptibly();
        return acquired;
    }

    @Override
    public final Condition newCondition() {
        return new MutexCondition(this, spins);
    }
}
