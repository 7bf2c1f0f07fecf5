package dev.contend.sync;

import static dev.contend.sync.BargingPolicy.MISSES_WHEN_SATURATED;
import static dev.contend.sync.BargingPolicy.NAP_NANOS;

import dev.contend.internal.Handles;
import dev.contend.internal.WaitHook;
import dev.contend.internal.Waiter;
import dev.contend.sync.BargingPolicy.Contest;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The semaphore of {@link Semaphore#of}: whoever finds enough permits takes them, until the first in line has waited too
 * long.
 *
 * <p><b>A contender</b> behaves as at a {@link BargingMutex}. It spins, and joins the line if permits are retaken as
 * fast as they are released. There only the first competes. While the semaphore is saturated it naps, and releases pay
 * for no wake-up. While permits are held for long it sets {@code ASLEEP} and parks, with no time limit.
 *
 * <p><b>Overtaking ends</b> when the permits are reserved, which lasts for a {@link Reservation} once there are enough. The
 * first in line asks for that. Those who overtake it also
 * watch the clock, for a waiter that sleeps or gets no core on which to ask.
 */
final class BargingSemaphore extends QueuedSemaphore {
    private static final VarHandle FIRST_SINCE = Handles.field(MethodHandles.lookup(), "firstSince", long.class);

    private final Reservation reservation;
    private final int patienceNanos;

    /** When the first in line became first. */
    private volatile long firstSince;

    // Hints, shared without synchronisation. The overtakes so far are their difference, which spares each one a write.
    private int overtakesAtClockRead;
    private int overtakesUntilClockRead;

    BargingSemaphore(int permits) {
        this(permits, BargingPolicy.SPIN_NANOS, BargingPolicy.PATIENCE_NANOS);
    }

    BargingSemaphore(int permits, int spinNanos, int patienceNanos) {
        this(permits, spinNanos, patienceNanos, new Reservation());
    }

    private BargingSemaphore(int permits, int spinNanos, int patienceNanos, Reservation reservation) {
        super(permits, spinNanos, reservation);
        this.reservation = reservation;
        this.patienceNanos = patienceNanos;
    }

    @Override
    boolean mayOvertake(long seen) {
        return (seen & RESERVED) == 0 && ((--overtakesUntilClockRead > 0 && (seen & ASLEEP) == 0) || startStride());
    }

    /** Returns false if the first in line is due. */
    private boolean startStride() {
        int overtakes = overtakesAtClockRead - overtakesUntilClockRead;
        int stride = BargingPolicy.clockStride(overtakes);
        overtakesAtClockRead = overtakes + stride;
        overtakesUntilClockRead = stride;
        return !isFirstDue();
    }

    @Override
    boolean isFirstDue() {
        return !reservation.hasLapsed() && System.nanoTime() - firstSince >= patienceNanos;
    }

    @Override
    void expectOvertaking() {
        overtakesAtClockRead -= overtakesUntilClockRead;
        overtakesUntilClockRead = 0;
    }

    @Override
    long greetFirst() {
        // The atomic step that sets the flags follows, so this needs no fence of its own.
        FIRST_SINCE.setRelease(this, System.nanoTime());
        overtakesAtClockRead = 0;
        overtakesUntilClockRead = 0;
        return QUEUED | ASLEEP;
    }

    @Override
    boolean await(int permits, Waiter.Kind kind, long timeoutNanos) throws InterruptedException {
        return new Bid(permits, null).compete() == Contest.WON || awaitInLine(permits, kind, timeoutNanos);
    }

    @Override
    boolean awaitTurn(Request request) {
        Waiter waiter = request.waiter;
        Bid bid = new Bid(request.permits, request);
        // It has only just competed, and joining the line has asked for a wake-up.
        reservation.parkBehindHeir(waiter);
        while (waiter.isWaiting()) {
            if (!isFirst(request)) {
                if (isHeirAbsent() && take(request.permits)) {
                    leave(request);
                    return true;
                }
                reservation.parkBehindHeir(waiter);
                continue;
            }
            reservation.heirRuns();
            Contest contest = bid.compete();
            if (contest == Contest.WON) {
                return true;
            }
            // Asking early, while it is awake, spares the permits the idle time of a hand-over to a sleeper.
            boolean impatient = System.nanoTime() - firstSince >= patienceNanos / 2;
            if (contest == Contest.SATURATED && !impatient) {
                waiter.parkAtMost(NAP_NANOS);
                continue;
            }
            if (claimOrFlag(request, impatient ? RESERVED : ASLEEP)) {
                return true;
            }
            if (impatient) {
                spinUntil(waiter::isRoused);
            }
            waiter.park();
        }
        return false;
    }

    /** One thread's watch for its permits, as a newcomer or as the first in line. */
    private final class Bid {
        private final int wanted;
        private final @Nullable Request request;
        private long lastSeen = state;
        private int misses;
        private boolean countsEveryRelease;
        private Contest contest = Contest.HELD;

        Bid(int wanted, @Nullable Request request) {
            this.wanted = wanted;
            this.request = request;
        }

        Contest compete() {
            misses = 0;
            contest = Contest.HELD;
            // Permits that are there on waking must not pass for a spin that paid.
            if (!isDecided()) {
                spinUntil(this::isDecided);
            }
            // Not for a fiber, whose nap would make the order within its group depend on a timer.
            countsEveryRelease = contest != Contest.WON && WaitHook.current().maySpin();
            return contest;
        }

        private boolean isDecided() {
            long seen = state;
            long releases = releasesBetween(lastSeen, seen);
            long free = permits(seen);
            boolean pilingUp = free < wanted && free > permits(lastSeen);
            lastSeen = seen;
            if ((seen & RESERVED) != 0) {
                return true;
            }
            // A holder that came back between two looks is faster than a move to this core, so it keeps the last
            // permits.
            if ((free > wanted || (free == wanted && releases <= 1)) && claim()) {
                contest = Contest.WON;
            } else if (releases > 0 && !pilingUp) {
                // The first in line may not spin at all, so it counts the releases since it last lost.
                misses += countsEveryRelease && free < wanted ? (int) releases : 1;
                if (misses >= MISSES_WHEN_SATURATED) {
                    contest = Contest.SATURATED;
                }
            }
            return contest != Contest.HELD;
        }

        private boolean claim() {
            return request == null ? take(wanted) : claimOrFlag(request, 0);
        }
    }
}
