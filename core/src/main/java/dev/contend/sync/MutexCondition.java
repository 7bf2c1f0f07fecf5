package dev.contend.sync;

import dev.contend.internal.Headroom;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.WaitHook;
import dev.contend.internal.WaitQueue;
import dev.contend.internal.Waiter;
import dev.contend.internal.Waiter.Kind;
import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;

/**
 * A condition with Mesa semantics (Lampson and Redell, 1980): the signaller keeps the mutex.
 *
 * <p>A signal commits the longest waiter and moves it to the mutex's line, so the thread wakes once, when it can have the
 * mutex. A waiter that was cancelled first refuses and the signal goes to the next, so none is lost. The mutex itself
 * guards the queue.
 *
 * <p>The line wakes its threads one after another. So at a barging mutex a waiter that is awake, or cheap to wake, is
 * left to lock for itself. Otherwise a producer and a consumer that could run side by side would queue behind sleepers.
 */
final class MutexCondition implements Condition {
    private final ParkingMutex mutex;
    private final WaitQueue<Waiter> queue = new WaitQueue<>();

    private final SpinPolicy spinPolicy;

    MutexCondition(ParkingMutex mutex, boolean spins) {
        this.mutex = mutex;
        spinPolicy = SpinPolicy.forPartner(spins);
    }

    @Override
    public void await() throws InterruptedException {
        releaseAndWaitInterruptibly(new Waiter(this, Kind.INTERRUPTIBLE, 0));
    }

    @Override
    public void awaitUninterruptibly() {
        mutex.requireOwner();
        Waiter waiter = new Waiter(this, Kind.UNINTERRUPTIBLE, 0);
        releaseAndWait(waiter);
        waiter.finish();
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        Waiter waiter = new Waiter(this, Kind.TIMED, nanos);
        releaseAndWaitInterruptibly(waiter);
        return waiter.remainingNanos();
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return releaseAndWaitInterruptibly(new Waiter(this, Kind.TIMED, unit.toNanos(time)));
    }

    @Override
    @SuppressWarnings("JavaUtilDate") // The interface prescribes Date.
    public boolean awaitUntil(Date deadline) throws InterruptedException {
        long now = System.currentTimeMillis();
        long nanos = TimeUnit.MILLISECONDS.toNanos(Math.max(deadline.getTime(), now) - now);
        return releaseAndWaitInterruptibly(new Waiter(this, Kind.TIMED, nanos));
    }

    private boolean releaseAndWaitInterruptibly(Waiter waiter) throws InterruptedException {
        mutex.requireOwner();
        Waiter.checkInterrupt();
        boolean signalled = releaseAndWait(waiter);
        waiter.finishInterruptibly();
        return signalled;
    }

    private boolean releaseAndWait(Waiter waiter) {
        Headroom.requireTwice();
        queue.addLast(waiter);
        mutex.unlockToWait();
        waiter.spin(spinPolicy);
        while (waiter.isUndecided()) {
            waiter.park();
        }
        if (waiter.isGranted() && mutex.letsOthersOvertake()) {
            relock();
            return true;
        }
        if (!waiter.isCancelled()) {
            return mutex.awaitTurn(waiter);
        }
        relock();
        queue.remove(waiter);
        return false;
    }

    /** A caller goes on to unlock whatever {@code await} throws, so not even a lack of memory may end this. */
    @SuppressWarnings("LockNotBeforeTry") // The caller of await unlocks.
    private void relock() {
        while (true) {
            try {
                mutex.lock();
                return;
            } catch (OutOfMemoryError _) {
                WaitHook.current().yieldTurn();
            }
        }
    }

    @Override
    public void signal() {
        Headroom.require();
        mutex.requireOwner();
        signalFirst(true);
    }

    @Override
    public void signalAll() {
        Headroom.require();
        mutex.requireOwner();
        while (queue.first() != null) {
            signalFirst(false);
        }
    }

    /**
     * A fiber is not, since it keeps its order in its group.
     *
     * @param alone false for one of many, which would all rush at the mutex if they were woken
     */
    private static boolean isQuick(Waiter waiter, boolean alone) {
        return waiter.hook().maySpin() && (!waiter.isParked() || (alone && waiter.isVirtual()));
    }

    private void signalFirst(boolean alone) {
        for (Waiter waiter = queue.poll(); waiter != null; waiter = queue.poll()) {
            if (mutex.letsOthersOvertake() && isQuick(waiter, alone)) {
                if (waiter.grant()) {
                    waiter.wake();
                    return;
                }
            } else if (waiter.commit()) {
                mutex.enqueueSignalled(waiter);
                return;
            }
        }
    }
}
