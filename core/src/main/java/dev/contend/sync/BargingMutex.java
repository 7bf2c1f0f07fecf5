package dev.contend.sync;

import static dev.contend.sync.BargingPolicy.MISSES_WHEN_SATURATED;
import static dev.contend.sync.BargingPolicy.NAP_NANOS;
import static dev.contend.sync.Ownership.NOBODY;

import dev.contend.internal.Handles;
import dev.contend.internal.Headroom;
import dev.contend.internal.Spin;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.WaitQueue;
import dev.contend.internal.Waiter;
import dev.contend.internal.Waiter.Kind;
import dev.contend.sync.BargingPolicy.Contest;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The mutex of {@link Mutex#create}: whoever finds it free takes it, until the first in line has waited too long.
 *
 * <p><b>Without contention</b> locking swaps the thread's id into {@link #owner}, and unlocking stores nobody's.
 *
 * <p><b>A contender</b> spins, watching the count of releases. If the mutex falls free and stays so, its owner has work
 * elsewhere and the two can run side by side. If it is retaken again and again, it is saturated, and moving it between
 * cores would only slow it down, so the contender joins the line (as in Dice, "Malthusian Locks", 2017).
 *
 * <p><b>In line</b> only the first competes. While the mutex is saturated it naps, and the owner pays for no wake-up.
 * While the mutex is held for long it sets {@link #request} and parks, and the next unlock wakes it.
 *
 * <p><b>No wake-up is missed.</b> The waiter makes its request and then looks at the owner; unlock frees the mutex and
 * then looks at the request. All four accesses are volatile, so one thread sees the other.
 *
 * <p><b>Overtaking ends</b> when unlock keeps the mutex for the first waiter, much as Go's mutex does in starvation mode,
 * but only for the length of a {@link Reservation}. The waiter asks for that. Unlock also watches the clock, for a
 * waiter that gets no core on which to ask.
 */
final class BargingMutex extends ParkingMutex {
    /** What looks like saturation is often a burst, as when a small buffer is filled, and over long before a nap. */
    private static final int MOMENTS_BEFORE_NAPPING = 3;

    /** The owner while the mutex is kept for the first in line. It comes and goes only under the line's guard. */
    private static final long RESERVED = -1;

    private static final int NOTHING = 0;
    private static final int WAKE_UP = 1;
    private static final int HAND_OVER = 2;

    private static final VarHandle OWNER = Handles.field(MethodHandles.lookup(), "owner", long.class);
    private static final VarHandle RELEASES = Handles.field(MethodHandles.lookup(), "releases", int.class);

    // Every section writes these two. Declared first, they lie side by side and so mostly on one cache line.
    /** A hint, read without synchronisation. It may wrap round. */
    private int releases;

    private volatile long owner;

    /** What the first waiter needs from the next unlock. */
    private volatile int request;

    /** Whether the line has anyone in it. The line itself may share a cache line with the next mutex in memory. */
    private volatile boolean queued;

    /** When the first waiter became first. */
    private volatile long firstSince;

    // Hints, like the count of releases.
    private int releasesBeforeFirst;
    private int nextClockRead;

    private final WaitQueue<Waiter> queue = new WaitQueue<>();
    private final Reservation reservation = new Reservation();
    private final SpinPolicy spinPolicy;
    private final int patienceNanos;

    BargingMutex() {
        this(BargingPolicy.SPIN_NANOS, BargingPolicy.PATIENCE_NANOS);
    }

    BargingMutex(int spinNanos, int patienceNanos) {
        super(spinNanos > 0);
        this.spinPolicy = SpinPolicy.forOwner(spinNanos);
        this.patienceNanos = patienceNanos;
    }

    @Override
    public boolean tryLock() {
        Headroom.require();
        // No read comes first: it would fetch the cache line once to share it and again to write it.
        if (OWNER.compareAndSet(this, NOBODY, Ownership.currentThread())) {
            return true;
        }
        Ownership.requireNotOwner(owner);
        return takeIfLapsed();
    }

    private boolean takeIfFree() {
        return owner == NOBODY && OWNER.compareAndSet(this, NOBODY, Ownership.currentThread());
    }

    private boolean takeIfLapsed() {
        if (owner != RESERVED) {
            return false;
        }
        queue.guard();
        try {
            boolean lapsed = owner == RESERVED && reservation.lapseIfDue();
            if (lapsed) {
                owner = Ownership.currentThread();
            }
            return lapsed;
        } finally {
            queue.unguard();
        }
    }

    @Override
    public void unlock() {
        requireOwner();
        // No handle is used here, since one takes memory at its first use.
        releases++;
        boolean reserved = queued && isFirstDue() && reserve();
        if (!reserved) {
            owner = NOBODY;
        }
        if (request != NOTHING) {
            // Cleared before the waiter is chosen: whoever's request this erases is woken and makes it again.
            request = NOTHING;
            wakeFirst();
        }
        if (reserved) {
            wakeLastIfUnanswered();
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
        nextClockRead = releases + BargingPolicy.clockStride(releases - releasesBeforeFirst);
        return System.nanoTime() - firstSince >= patienceNanos;
    }

    private boolean reserve() {
        if (reservation.hasLapsed()) {
            return false;
        }
        queue.guard();
        boolean wanted = queue.first() != null;
        if (wanted) {
            reservation.open();
            request = WAKE_UP;
            owner = RESERVED;
        }
        queue.unguard();
        return wanted;
    }

    private void wakeLastIfUnanswered() {
        Waiter last = reservation.isUnanswered() ? queue.guardAndPeekLast() : null;
        if (last != null) {
            last.wake();
        }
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
        Spin spin = spinPolicy.start();
        while (owner != RESERVED && spin.pause()) {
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
        try {
            boolean first = queue.first() == null;
            if (first) {
                restartClock();
                queued = true;
            }
            queue.addLast(waiter);
            return first;
        } finally {
            queue.unguard();
        }
    }

    @Override
    boolean awaitTurn(Waiter waiter) {
        boolean acquired = false;
        try {
            acquired = competeInLine(waiter);
            return acquired;
        } finally {
            if (leave(waiter) && !acquired) {
                wakeFirst();
            }
            wakeLastIfUnanswered();
        }
    }

    private boolean competeInLine(Waiter waiter) {
        int moments = 0;
        while (waiter.isWaiting()) {
            if (queue.first() != waiter) {
                if (reservation.isUnanswered() && (takeIfFree() || takeIfLapsed())) {
                    return true;
                }
                reservation.parkBehindHeir(waiter);
                continue;
            }
            reservation.heirRuns();
            Contest contest = compete();
            if (contest == Contest.WON || claim()) {
                return true;
            }
            // Asking early, while it is awake, spares the mutex the idle time of a hand-over to a sleeper.
            boolean impatient = System.nanoTime() - firstSince >= patienceNanos / 2;
            if (contest != Contest.SATURATED || impatient) {
                request = impatient ? HAND_OVER : WAKE_UP;
                if (impatient) {
                    spinWhileHeld();
                }
                if (takeIfFree() || claim()) {
                    return true;
                }
                waiter.park();
            } else if (moments++ < MOMENTS_BEFORE_NAPPING) {
                spinPolicy.pauseForAMoment();
            } else {
                waiter.parkAtMost(NAP_NANOS);
            }
        }
        return false;
    }

    private void spinWhileHeld() {
        Spin spin = spinPolicy.start();
        while (spin.pause()) {
            if (owner <= NOBODY) {
                spin.succeeded();
                return;
            }
        }
    }

    /** The first in line takes the mutex if it is reserved. */
    private boolean claim() {
        if (owner != RESERVED) {
            return false;
        }
        queue.guard();
        boolean claimed = owner == RESERVED;
        if (claimed) {
            owner = Ownership.currentThread();
        }
        queue.unguard();
        return claimed;
    }

    /** Returns whether the waiter was first. What was reserved for it falls free. */
    private boolean leave(Waiter waiter) {
        queue.guard();
        try {
            boolean wasFirst = queue.first() == waiter;
            queue.remove(waiter);
            if (wasFirst) {
                if (owner == RESERVED) {
                    owner = NOBODY;
                }
                queued = queue.first() != null;
                request = queued ? WAKE_UP : NOTHING;
                reservation.forget();
                if (queued) {
                    restartClock();
                }
            }
            return wasFirst;
        } finally {
            queue.unguard();
        }
    }

    private void restartClock() {
        firstSince = System.nanoTime();
        releasesBeforeFirst = releases;
        nextClockRead = releasesBeforeFirst;
    }

    @Override
    boolean letsOthersOvertake() {
        return true;
    }

    @Override
    long owner() {
        return owner;
    }
}
