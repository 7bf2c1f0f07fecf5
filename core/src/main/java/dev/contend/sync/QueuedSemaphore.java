package dev.contend.sync;

import dev.contend.internal.Handles;
import dev.contend.internal.Headroom;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.WaitQueue;
import dev.contend.internal.Waiter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What the two semaphores share: one word of state, a line of requests, and the hand-over to the first of them. They
 * differ in when that one is due, at once or after a millisecond, and in whether it is granted its permits or must claim
 * them within a {@link Reservation}.
 *
 * <p><b>The word</b> holds the permits, three flags and a count of releases, by which a thread sees how busy the others
 * are. Acquiring is a compare-and-set. Releasing is an addition, which cannot fail, and whose result tells whether the
 * line needs attention. Flags change only under the queue's guard. A waiter learns the permits in the same step in
 * which it sets a flag, so either it sees a release or the release sees it.
 *
 * <p><b>While {@code RESERVED} is set</b> only a hand-over takes permits, so they pile up until the first in line has
 * enough. The hand-over grants the wait and only then subtracts, so a cancelled waiter never holds any. Its heir can run
 * between those two steps, which is why whoever meets the flag passes through the guard before giving an answer.
 */
abstract sealed class QueuedSemaphore extends Semaphore permits BargingSemaphore, FairSemaphore {
    /** Twice the room that permits need, since a release adds first and looks for overflow afterwards. */
    private static final long PERMITS = (1L << 32) - 1;

    /** The line is not empty. */
    static final long QUEUED = 1L << 32;

    /** The first in line is due, and nobody may overtake it. */
    static final long RESERVED = 1L << 33;

    /** The first in line sleeps until it is told that there are enough permits. */
    static final long ASLEEP = 1L << 34;

    private static final long FLAGS = QUEUED | RESERVED | ASLEEP;

    private static final int RELEASES_SHIFT = 35;
    private static final long ONE_RELEASE = 1L << RELEASES_SHIFT;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", long.class);

    static {
        // Loading a class takes memory, which may be gone by the time that a release has to serve a waiter.
        var _ = Service.RESERVED;
    }

    /** A place in line. */
    static final class Request extends WaitQueue.Place<Request> {
        final Waiter waiter;
        final int permits;

        Request(Waiter waiter, int permits) {
            this.waiter = waiter;
            this.permits = permits;
        }
    }

    final WaitQueue<Request> queue = new WaitQueue<>();

    /** Null where permits are granted, and so kept for the first in line for however long it takes to run. */
    private final @Nullable Reservation reservation;

    private final SpinPolicy forHolder;
    private final SpinPolicy forPartner;

    // For the reason given at CacheLinePadding, which a public class cannot extend unseen.
    @SuppressWarnings({"unused", "MultiVariableDeclaration"})
    private long p0, p1, p2, p3, p4, p5, p6;

    volatile long state;

    /** With no {@code spinNanos} every wait parks at once, for tests. */
    QueuedSemaphore(int permits, int spinNanos, @Nullable Reservation reservation) {
        this.reservation = reservation;
        this.state = permits;
        this.forHolder = SpinPolicy.forOwner(spinNanos);
        this.forPartner = SpinPolicy.forPartner(spinNanos > 0);
    }

    /** Whether a newcomer may take permits although the line is not empty. If in doubt, no. */
    abstract boolean mayOvertake(long seen);

    /** Whether the first in line is next, when nothing is reserved yet. */
    abstract boolean isFirstDue();

    /** Notes that another request is about to be first, and returns the flags for it. Called under the guard. */
    abstract long greetFirst();

    /** Returns once the request has its permits or its wait has been cancelled, and says which. */
    abstract boolean awaitTurn(Request request);

    /** Follows a release that granted permits to a parked waiter. */
    void afterWakingHeir() {}

    static long permits(long state) {
        return state & PERMITS;
    }

    static long releasesBetween(long earlier, long later) {
        return (later - (earlier & -ONE_RELEASE)) >>> RELEASES_SHIFT;
    }

    @Override
    final boolean take(int permits) {
        Headroom.require();
        long seen = state;
        if (permits(seen) < permits) {
            return false;
        }
        if ((seen & QUEUED) != 0 && !mayOvertake(seen)) {
            return serveAndTake(permits);
        }
        return STATE.compareAndSet(this, seen, seen - permits)
                || subtractUnlessReserved(permits)
                || serveAndTake(permits);
    }

    /** The first in line may be due, or a hand-over under way; what is left after that is for anyone. */
    private boolean serveAndTake(int permits) {
        while (permits(state) >= permits) {
            if (serve() == Service.RESERVED) {
                return reservation != null && takeSurplus(permits);
            }
            if (subtractUnlessReserved(permits)) {
                return true;
            }
        }
        return false;
    }

    /** What the first in line does not need is for anyone, even before it has come to claim the rest. */
    private boolean takeSurplus(int permits) {
        queue.guard();
        try {
            Request first = queue.first();
            long needed = (long) permits + (first == null ? 0 : first.permits);
            for (long seen = state; permits(seen) >= needed; seen = state) {
                if (STATE.compareAndSet(this, seen, seen - permits)) {
                    return true;
                }
            }
            return false;
        } finally {
            queue.unguard();
        }
    }

    private boolean subtractUnlessReserved(int permits) {
        long seen = state;
        while (permits(seen) >= permits && (seen & RESERVED) == 0) {
            long found = (long) STATE.compareAndExchange(this, seen, seen - permits);
            if (found == seen) {
                return true;
            }
            seen = found;
        }
        return false;
    }

    @Override
    final void give(int permits) {
        long before = permits == 1 ? addOne() : addSeveral(permits);
        if ((before & (RESERVED | ASLEEP)) != 0 && ((before & RESERVED) != 0 || !rouseIfEnough())) {
            if (serve() == Service.PASSED_TO_SLEEPER) {
                afterWakingHeir();
            }
        }
    }

    /** Leaves the clock to whoever would overtake a lone sleeper, which is often nobody. */
    private boolean rouseIfEnough() {
        Request first;
        queue.guard();
        try {
            first = queue.first();
            long seen = state;
            if (first == null
                    || !queue.isOnly(first)
                    || (seen & (RESERVED | ASLEEP)) != ASLEEP
                    || permits(seen) != first.permits) {
                return false;
            }
            expectOvertaking();
            subtractAndSetFlags(0, QUEUED);
        } finally {
            queue.unguard();
        }
        first.waiter.wake();
        return true;
    }

    /** Makes the next newcomer ask whether the first in line is due. Called under the guard. */
    void expectOvertaking() {}

    /** One too many does no harm while it lasts, since no request can need it. */
    private long addOne() {
        long before = (long) STATE.getAndAdd(this, ONE_RELEASE + 1);
        if (permits(before) >= Integer.MAX_VALUE && takeBackExcess()) {
            throw overflow(1);
        }
        return before;
    }

    /** Returns false if an acquisition has made room since. */
    private boolean takeBackExcess() {
        queue.guard();
        try {
            long seen = state;
            while (permits(seen) > Integer.MAX_VALUE && !STATE.compareAndSet(this, seen, seen - 1)) {
                seen = state;
            }
            return permits(seen) > Integer.MAX_VALUE;
        } finally {
            queue.unguard();
        }
    }

    private long addSeveral(int permits) {
        while (true) {
            long seen = state;
            if (permits(seen) + permits <= Integer.MAX_VALUE) {
                if (STATE.compareAndSet(this, seen, seen + ONE_RELEASE + permits)) {
                    return seen;
                }
            } else if (availablePermits() > Integer.MAX_VALUE - permits) {
                throw overflow(permits);
            }
        }
    }

    private static IllegalStateException overflow(int permits) {
        return new IllegalStateException(
                "Releasing " + permits + " would make more than " + Integer.MAX_VALUE + " permits");
    }

    @Override
    public final int availablePermits() {
        long seen = state;
        if ((seen & RESERVED) != 0) {
            queue.guard();
            seen = state;
            queue.unguard();
        }
        return (int) Math.min(permits(seen), Integer.MAX_VALUE);
    }

    /**
     * Returns once {@code over} does, or when it is time to park. Permits may come from a holder that is running, as at a
     * mutex, or from a partner that is not, as at a channel. A platform thread, whose park is dear, tries for both.
     */
    final void spinUntil(BooleanSupplier over) {
        if (Thread.currentThread().isVirtual() || !forHolder.spinUntil(over)) {
            forPartner.until(over);
        }
    }

    final boolean awaitInLine(int permits, Waiter.Kind kind, long timeoutNanos) throws InterruptedException {
        Request request = new Request(new Waiter(this, kind, timeoutNanos), permits);
        if (!enqueueUnlessFree(request)) {
            return true;
        }
        boolean acquired;
        try {
            acquired = awaitTurn(request);
        } catch (VirtualMachineError thrown) {
            request.waiter.fail(thrown);
            acquired = request.waiter.isGranted();
        }
        if (!acquired) {
            leave(request);
        }
        request.waiter.finishInterruptibly();
        return acquired;
    }

    /** Returns false if the request has its permits instead. */
    private boolean enqueueUnlessFree(Request request) {
        queue.guard();
        try {
            boolean enqueued = queue.first() != null || flagOrSubtract(greetFirst(), request.permits, 0);
            if (enqueued) {
                queue.addLast(request);
            }
            return enqueued;
        } finally {
            queue.unguard();
        }
    }

    /** Sets the flags and returns true if there are too few permits; otherwise takes those and clears {@code obsolete}. */
    private boolean flagOrSubtract(long flags, int permits, long obsolete) {
        long seen = state;
        while (true) {
            boolean tooFew = permits(seen) < permits;
            long found =
                    (long) STATE.compareAndExchange(this, seen, tooFew ? seen | flags : (seen & ~obsolete) - permits);
            if (found == seen) {
                return tooFew;
            }
            seen = found;
        }
    }

    /** The first in line takes its permits and leaves, or else sets the flags. Returns whether it has them. */
    final boolean claimOrFlag(Request request, long flags) {
        boolean alone;
        boolean claimed;
        queue.guard();
        try {
            alone = queue.isOnly(request);
            claimed = isFirst(request) && !flagOrSubtract(flags, request.permits, alone ? FLAGS : 0);
            if (claimed && alone) {
                pollFirst();
            } else if (claimed) {
                removeFirst(0);
            }
        } finally {
            queue.unguard();
        }
        if (claimed && !alone && permits(state) > 0) {
            serve();
        }
        return claimed;
    }

    /** For a request that is cancelled, or has found its permits out of turn. */
    final void leave(Request request) {
        boolean wasFirst;
        queue.guard();
        try {
            wasFirst = isFirst(request);
            if (wasFirst) {
                removeFirst(0);
            } else {
                queue.remove(request);
            }
        } finally {
            queue.unguard();
        }
        if (wasFirst) {
            // What was too little for this request may be enough for those behind it.
            serve();
        }
        wakeLastIfUnanswered();
    }

    /** Only then may a waiter behind the heir take permits out of turn. */
    final boolean isHeirAbsent() {
        if (reservation == null || !reservation.isUnanswered()) {
            return false;
        }
        serve();
        return reservation.hasLapsed();
    }

    private void wakeLastIfUnanswered() {
        Request last = reservation != null && reservation.isUnanswered() ? queue.guardAndPeekLast() : null;
        if (last != null) {
            last.waiter.wake();
        }
    }

    @SuppressWarnings("ReferenceEquality") // A request is its identity.
    final boolean isFirst(Request request) {
        return queue.first() == request;
    }

    private void pollFirst() {
        queue.poll();
        if (reservation != null) {
            reservation.forget();
        }
    }

    /** Returns the state afterwards. */
    private long removeFirst(int permitsGranted) {
        pollFirst();
        return subtractAndSetFlags(permitsGranted, queue.first() == null ? 0 : greetFirst());
    }

    private long subtractAndSetFlags(int permits, long flags) {
        long change = flags - (state & FLAGS) - permits;
        return (long) STATE.getAndAdd(this, change) + change;
    }

    /** How {@link #serve} ended. */
    private enum Service {
        /** The first in line is due, and has too few permits or has yet to claim them. */
        RESERVED,
        PASSED_TO_SLEEPER,
        NO_SLEEPER_SERVED
    }

    /** Does for the front of the line whatever the permits allow. The guard is let go after each waiter, to wake it. */
    private Service serve() {
        Service service = Service.NO_SLEEPER_SERVED;
        while (true) {
            Request toWake = null;
            boolean opened = false;
            queue.guard();
            try {
                Request first = queue.first();
                if (first == null) {
                    return service;
                }
                boolean due = reserveIfDue();
                boolean enough = permits(state) >= first.permits;
                if (!due) {

                    if (enough && (state & ASLEEP) != 0) {
                        subtractAndSetFlags(0, QUEUED);
                        toWake = first;
                    }
                    return service;
                }
                if (!enough && first.waiter.isWaiting()) {
                    return Service.RESERVED;
                }
                if (reservation != null && first.waiter.isWaiting()) {
                    toWake = first;
                    opened = reservation.open();
                    if (!reservation.lapseIfDue()) {
                        return Service.RESERVED;
                    }
                    // Not ASLEEP: the heir has been woken, and sets what it needs when it runs.
                    subtractAndSetFlags(0, QUEUED);
                    return service;
                }
                boolean granted = enough && first.waiter.grant();
                long after = removeFirst(granted ? first.permits : 0);
                if (granted && first.waiter.isParked()) {
                    toWake = first;
                    service = Service.PASSED_TO_SLEEPER;
                }
                if (permits(after) == 0 || (after & QUEUED) == 0) {
                    return service;
                }
            } finally {
                queue.unguard();
                if (toWake != null) {
                    toWake.waiter.wake();
                }
                if (opened) {
                    wakeLastIfUnanswered();
                }
            }
        }
    }

    private boolean reserveIfDue() {
        if ((state & RESERVED) != 0) {
            return true;
        }
        boolean due = isFirstDue();
        if (due) {
            subtractAndSetFlags(0, QUEUED | RESERVED);
        }
        return due;
    }
}
