package dev.contend.sync;

import static dev.contend.sync.Barging.MISSES_WHEN_SATURATED;
import static dev.contend.sync.Barging.NAP_NANOS;
import static dev.contend.sync.Ownership.NOBODY;

import dev.contend.internal.Handles;
import dev.contend.internal.Spin;
import dev.contend.internal.SpinBudget;
import dev.contend.internal.WaitQueue;
import dev.contend.internal.Waiter;
import dev.contend.internal.Waiter.Kind;
import dev.contend.sync.Barging.Contest;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The mutex of {@link Mutex#create}: whoever finds it free takes it, until the first in line has waited too long.
 *
 * <p><b>Without contention</b> it costs one fenced instruction: locking swaps the thread's id into {@link #owner}, and
 * unlocking is a release store.
 *
 * <p><b>A contender</b> spins, watching the count of releases. If the mutex falls free and stays so, its owner has work
 * elsewhere and the two can run side by side. If it is retaken again and again, it is saturated, and moving it between
 * cores would only slow it down, so the contender joins the line (as in Dice, "Malthusian Locks", 2017).
 *
 * <p><b>In line</b> only the first competes. While the mutex is saturated it naps, and the owner pays for no wake-up.
 * While the mutex is held for long it sets {@link #request} and parks, and the next unlock wakes it.
 *
 * <p><b>No fence</b> separates unlock's store from its read of the request, so an unlock and a request made at the same
 * instant can miss each other. The first waiter therefore parks with a time limit, which grows with the wait: a miss
 * costs a delay and never a hang. The others need no limit, since their request is made by a thread that has still to
 * unlock, or else they are woken outright. Nor does the first where waiters often sleep: after a wake-up the next few
 * unlocks are fenced, the last of them included, and a waiter that sees so after making its request cannot be missed.
 *
 * <p><b>Overtaking ends</b> when unlock passes the mutex to the first waiter without freeing it, as Go's mutex does in
 * starvation mode. The waiter asks for that. Unlock also watches the clock, for a waiter that gets no core or carrier
 * on which to ask.
 */
final class BargingMutex extends ParkingMutex {
    /** Later than the system's next tick, since arming an earlier timer costs as much as the park itself. */
    private static final long FIRST_RECHECK_NANOS = 10_000_000;

    /** The time limit of a park grows by this factor, so an hour's wait wakes fewer than ten times. */
    private static final int RECHECK_GROWTH = 8;

    /** Together they cost less than one time limit on a virtual thread's park. */
    private static final int FENCES_AFTER_A_WAKE_UP = 32;

    /** What looks like saturation is often a burst, as when a small buffer is filled, and over long before a nap. */
    private static final int MOMENTS_BEFORE_NAPPING = 3;

    /** The owner while the mutex is on its way to a waiter. */
    private static final long IN_TRANSIT = -1;

    private static final int NOTHING = 0;
    private static final int WAKE_UP = 1;
    private static final int HAND_OVER = 2;

    private static final VarHandle FENCED_UNLOCKS = Handles.field(MethodHandles.lookup(), "fencedUnlocks", int.class);
    private static final VarHandle OWNER = Handles.field(MethodHandles.lookup(), "owner", long.class);
    private static final VarHandle RELEASES = Handles.field(MethodHandles.lookup(), "releases", int.class);

    // Every section writes these two. Declared first, they lie side by side and so mostly on one cache line.
    /** A hint, read without synchronisation. It may wrap round. */
    private int releases;

    private volatile long owner;

    /** What the first waiter needs from the next unlock. */
    private volatile int request;

    /** How many more unlocks will be fenced. Only owners write it. */
    private int fencedUnlocks;

    /** Whether the line has anyone in it. The line itself may share a cache line with the next mutex in memory. */
    private volatile boolean queued;

    /** When the first waiter became first. */
    private volatile long firstSince;

    // Hints, like the count of releases.
    private int releasesBeforeFirst;
    private int nextClockRead;

    private final WaitQueue<Waiter> queue = new WaitQueue<>();
    private final SpinBudget spinBudget;
    private final int patienceNanos;

    BargingMutex() {
        this(Barging.SPIN_NANOS, Barging.PATIENCE_NANOS);
    }

    BargingMutex(int spinNanos, int patienceNanos) {
        super(spinNanos > 0);
        this.spinBudget = new SpinBudget(spinNanos);
        this.patienceNanos = patienceNanos;
    }

    @Override
    public boolean tryLock() {
        // No read comes first: it would fetch the cache line once to share it and again to write it.
        if (OWNER.compareAndSet(this, NOBODY, Ownership.currentThread())) {
            return true;
        }
        Ownership.requireNotOwner(owner);
        return false;
    }

    private boolean takeIfFree() {
        return owner == NOBODY && OWNER.compareAndSet(this, NOBODY, Ownership.currentThread());
    }

    @Override
    public void unlock() {
        requireOwner();
        RELEASES.setOpaque(this, releases + 1);
        if (queued && isFirstDue() && handOver()) {
            return;
        }
        if ((request | fencedUnlocks) == 0) {
            OWNER.setRelease(this, NOBODY);
        } else {
            FENCED_UNLOCKS.setOpaque(
                    this, request != NOTHING ? FENCES_AFTER_A_WAKE_UP : Math.max(fencedUnlocks - 1, 0));
            owner = NOBODY;
        }
        if (request != NOTHING) {
            // Cleared before the waiter is chosen: whoever's request this erases is woken and makes it again.
            request = NOTHING;
            wakeFirst();
        }
    }

    /** The first waiter may be napping, in the belief that this thread is about to come back. */
    @Override
    void unlockToWait() {
        unlock();
        wakeFirst();
    }

    private boolean isFirstDue() {
        if (request == NOTHING && releases - nextClockRead < 0) {
            return false;
        }
        if (request == HAND_OVER) {
            return true;
        }
        nextClockRead = releases + Barging.clockStride(releases - releasesBeforeFirst);
        return System.nanoTime() - firstSince >= patienceNanos;
    }

    private boolean handOver() {
        // Before the grant, which lets the heir write its own id.
        owner = IN_TRANSIT;
        queue.guard();
        Waiter heir = queue.first();
        boolean granted = heir != null && heir.grant();
        if (heir != null && granted) {
            unlink(heir);
        }
        queue.unguard();
        if (heir != null && granted) {
            heir.wake();
        }
        return granted;
    }

    private void wakeFirst() {
        Waiter first = queue.first();
        if (first != null) {
            first.wake();
        }
    }

    @Override
    @Nullable
    Waiter acquireOrEnqueue(Kind kind, long timeoutNanos) {
        if (compete() == Contest.WON) {
            return null;
        }
        Waiter waiter = new Waiter(this, kind, timeoutNanos);
        enqueue(waiter);
        return waiter;
    }

    private Contest compete() {
        int seen = (int) RELEASES.getOpaque(this);
        int misses = 0;
        Spin spin = spinBudget.start();
        while (owner != IN_TRANSIT && spin.pause()) {
            int releasesSinceLastLook = (int) RELEASES.getOpaque(this) - seen;
            seen += releasesSinceLastLook;
            // An owner that came back between two looks is faster than a move to this core, so it keeps the mutex.
            if (releasesSinceLastLook <= 1 && takeIfFree()) {
                spin.succeeded();
                return Contest.WON;
            }
            if (releasesSinceLastLook > 0 && ++misses == MISSES_WHEN_SATURATED) {
                return Contest.SATURATED;
            }
        }
        return takeIfFree() ? Contest.WON : Contest.HELD;
    }

    @Override
    void enqueueSignalled(Waiter waiter) {
        if (enqueue(waiter)) {
            request = WAKE_UP;
        }
    }

    /** Returns whether the waiter is first. */
    private boolean enqueue(Waiter waiter) {
        queue.guard();
        boolean first = queue.first() == null;
        if (first) {
            restartClock();
            queued = true;
        }
        queue.addLast(waiter);
        queue.unguard();
        return first;
    }

    @Override
    boolean awaitTurn(Waiter waiter) {
        long recheckNanos = FIRST_RECHECK_NANOS;
        int moments = 0;
        while (waiter.isWaiting()) {
            if (queue.first() != waiter) {
                waiter.park();
                continue;
            }
            Contest contest = compete();
            if (waiter.isGranted()) {
                break;
            }
            if (contest != Contest.WON) {
                // Asking early, while it is awake, spares the mutex the idle time of a hand-over to a sleeper.
                boolean impatient = System.nanoTime() - firstSince >= patienceNanos / 2;
                if (contest == Contest.SATURATED && !impatient) {
                    if (moments++ < MOMENTS_BEFORE_NAPPING) {
                        spinBudget.pauseForAMoment();
                    } else {
                        waiter.parkAtMost(NAP_NANOS);
                    }
                    continue;
                }
                request = impatient ? HAND_OVER : WAKE_UP;
                if (impatient) {
                    waiter.spinForGrant(spinBudget);
                }
                if (owner != NOBODY && (int) FENCED_UNLOCKS.getOpaque(this) > 0) {
                    waiter.park();
                    continue;
                }
                if (owner != NOBODY) {
                    // Lets the store of an unlock that just missed the request arrive.
                    spinBudget.pauseForAMoment();
                }
                if (!takeIfFree()) {
                    waiter.parkAtMost(recheckNanos);
                    recheckNanos = Math.max(FIRST_RECHECK_NANOS, RECHECK_GROWTH * (System.nanoTime() - firstSince));
                    continue;
                }
            }
            leave(waiter);
            return true;
        }
        boolean wasFirst = leave(waiter);
        if (waiter.isGranted()) {
            owner = Ownership.currentThread();
            return true;
        }
        if (wasFirst) {
            wakeFirst();
        }
        return false;
    }

    private boolean leave(Waiter waiter) {
        queue.guard();
        boolean wasFirst = unlink(waiter);
        queue.unguard();
        return wasFirst;
    }

    private boolean unlink(Waiter waiter) {
        boolean wasFirst = queue.first() == waiter;
        queue.remove(waiter);
        if (wasFirst && queue.first() == null) {
            queued = false;
            request = NOTHING;
        } else if (wasFirst) {
            restartClock();
            request = WAKE_UP;
        }
        return wasFirst;
    }

    private void restartClock() {
        firstSince = System.nanoTime();
        releasesBeforeFirst = releases;
        nextClockRead = releasesBeforeFirst;
    }

    @Override
    long owner() {
        return owner;
    }
}
