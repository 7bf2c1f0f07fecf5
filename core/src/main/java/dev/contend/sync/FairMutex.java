package dev.contend.sync;

import static dev.contend.sync.Ownership.NOBODY;

import dev.contend.internal.Handles;
import dev.contend.internal.Headroom;
import dev.contend.internal.Spin;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.WaitQueue;
import dev.contend.internal.Waiter;
import dev.contend.internal.Waiter.Kind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The mutex of {@link Mutex#fair}. It is never free while anyone waits: unlock passes it straight to the longest
 * waiter, so nothing can overtake, not even {@code tryLock}.
 *
 * <p>The line has two parts. A thread that finds nobody waiting sets {@code PENDING} and spins on the state word, so
 * two threads pass the mutex to and fro within one cache line; the idea is the pending bit of Linux's queued spin lock.
 * Everyone else joins the queue and sets {@code QUEUED}. A pending thread that tires of spinning moves to the front of
 * the queue, where it can park, time out and be interrupted.
 *
 * <p>Unlock answers a pending thread by clearing its bit and flipping {@code TURN}. Clearing alone would not do, as the
 * next arrival may set the bit again before the first has looked. {@code TURN} cannot flip back unseen, because only
 * the new owner can flip it.
 *
 * <p>Passing the mutex to a parked thread breeds a convoy (Blasgen, Gray, Mitoma and Price, 1979): the old owner comes
 * back before the new one has woken, parks behind it, and from then on every acquisition costs a wake-up. Two things
 * dissolve it. With a core to spare, the pending spin outlasts the wake-up. Without one, the old owner yields after
 * such a hand-over, so the line drains while it is outside.
 *
 * <p>{@code QUEUED} is set under the queue's guard and cleared only by an owner, so a cancelled waiter merely unlinks
 * itself. While it is set and {@code PENDING} is not, the state changes only under the guard.
 */
final class FairMutex extends ParkingMutex {
    /** Must outlast the wake-up of a thread on an idle core, or two threads that have parked once park for ever. */
    private static final int SPIN_NANOS = 100_000;

    private static final int FREE = 0;
    private static final int LOCKED = 1;
    private static final int PENDING = 2;
    private static final int QUEUED = 4;
    private static final int TURN = 8;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);

    private final WaitQueue<Waiter> queue = new WaitQueue<>();
    private final SpinPolicy spinPolicy;

    private volatile int state;
    private long owner;

    FairMutex() {
        this(SPIN_NANOS);
    }

    FairMutex(int spinNanos) {
        super(spinNanos > 0);
        this.spinPolicy = SpinPolicy.forOwner(spinNanos);
    }

    @Override
    public boolean tryLock() {
        Headroom.require();
        if (STATE.compareAndSet(this, FREE, LOCKED)) {
            return becomeOwner();
        }
        Ownership.requireNotOwner(owner);
        return false;
    }

    private boolean becomeOwner() {
        owner = Ownership.currentThread();
        return true;
    }

    @Override
    public void unlock() {
        requireOwner();
        owner = NOBODY;
        if (!STATE.compareAndSet(this, LOCKED, FREE)) {
            passOn();
        }
    }

    private void passOn() {
        while (true) {
            int seen = state;
            boolean done;
            if ((seen & PENDING) != 0) {
                done = STATE.compareAndSet(this, seen, seen ^ (PENDING | TURN));
            } else if ((seen & QUEUED) != 0) {
                done = passToQueue();
            } else {
                done = STATE.compareAndSet(this, seen, FREE);
            }
            if (done) {
                return;
            }
        }
    }

    /** Returns false if the state has changed since it was seen. */
    private boolean passToQueue() {
        Waiter heir;
        queue.guard();
        try {
            // An heir can get here before the owner that granted it has cleared QUEUED. A thread may have become
            // pending since, and the store below would erase it.
            if ((state & (PENDING | QUEUED)) != QUEUED) {
                return false;
            }
            heir = queue.poll();
            while (heir != null && !heir.grant()) {
                heir = queue.poll();
            }
            if (queue.first() == null) {
                state = heir == null ? FREE : LOCKED;
            }
        } finally {
            queue.unguard();
        }
        if (heir != null) {
            heir.wakeAndStepAside();
        }
        return true;
    }

    @Override
    @Nullable
    Waiter acquireOrEnqueue(Kind kind, long timeoutNanos) {
        while (true) {
            int seen = state;
            if (seen == FREE) {
                if (STATE.compareAndSet(this, FREE, LOCKED)) {
                    break;
                }
            } else if ((seen & (PENDING | QUEUED)) != 0) {
                Waiter waiter = new Waiter(this, kind, timeoutNanos);
                if (enqueueUnlessFree(waiter)) {
                    return waiter;
                }
            } else if (STATE.compareAndSet(this, seen, seen | PENDING)) {
                Waiter waiter = awaitAsPending(seen & TURN, kind, timeoutNanos);
                if (waiter != null) {
                    return waiter;
                }
                break;
            }
        }
        becomeOwner();
        return null;
    }

    /** Returns null once the mutex has been passed to this thread, or else the waiter with which it is in the queue. */
    private @Nullable Waiter awaitAsPending(int turn, Kind kind, long timeoutNanos) {
        try {
            if (spinAsPending(turn)) {
                return null;
            }
            Waiter waiter = new Waiter(this, kind, timeoutNanos);
            return movePendingToQueue(waiter, turn) ? waiter : null;
        } catch (VirtualMachineError thrown) {
            for (int seen = state; (seen & TURN) == turn; seen = state) {
                if (STATE.compareAndSet(this, seen, seen & ~PENDING)) {
                    throw thrown;
                }
            }
            return null;
        }
    }

    private boolean spinAsPending(int turn) {
        Spin spin = spinPolicy.start();
        while (spin.pause()) {
            if ((state & TURN) != turn) {
                spin.succeeded();
                return true;
            }
        }
        return false;
    }

    /** Returns false if the mutex was passed to the pending thread first. */
    private boolean movePendingToQueue(Waiter waiter, int turn) {
        queue.guard();
        try {
            int seen = state;
            while ((seen & TURN) == turn && !STATE.compareAndSet(this, seen, (seen & ~PENDING) | QUEUED)) {
                seen = state;
            }
            boolean moved = (seen & TURN) == turn;
            if (moved) {
                queue.addFirst(waiter);
            }
            return moved;
        } finally {
            queue.unguard();
        }
    }

    private boolean enqueueUnlessFree(Waiter waiter) {
        queue.guard();
        try {
            int seen = state;
            while (seen != FREE && (seen & QUEUED) == 0 && !STATE.compareAndSet(this, seen, seen | QUEUED)) {
                seen = state;
            }
            if (seen != FREE) {
                queue.addLast(waiter);
            }
            return seen != FREE;
        } finally {
            queue.unguard();
        }
    }

    @Override
    void enqueueSignalled(Waiter waiter) {
        enqueueUnlessFree(waiter);
    }

    @Override
    boolean awaitTurn(Waiter waiter) {
        while (waiter.isWaiting()) {
            waiter.park();
        }
        if (waiter.isGranted()) {
            return becomeOwner();
        }
        queue.guardAndRemove(waiter);
        return false;
    }

    @Override
    boolean letsOthersOvertake() {
        return false;
    }

    @Override
    long owner() {
        return owner;
    }
}
