package dev.contend.internal;

import java.util.function.BooleanSupplier;

/**
 * One bounded busy-wait, as long as a {@link SpinPolicy} allows. The bound is a time, since the length of the processor's
 * pause instruction differs more than tenfold between models.
 */
public final class Spin {
    /** Reading the clock costs about as much as a pause, and most spins that succeed are over before this many. */
    private static final int PAUSES_PER_CLOCK_READ = 8;

    /** A few microseconds: a running thread gets through a short section sooner, so one that has not is not running. */
    private static final int PAUSES_BEFORE_YIELDING = 128;

    /** A line that moves takes about one yield for each place in it, so ordinary waits never rest. */
    private static final int YIELDS_BEFORE_RESTING = 1024;

    /** Long enough for several hundred virtual threads to leave their carrier. */
    private static final long REST_NANOS = 1_000_000;

    /** Trades how long a starved thread stays so against the share of time in which long waiters do not look. */
    private static final long REST_PERIOD_NANOS = 10_000_000;

    private final SuccessRate rate;
    private final int nanos;
    private int pauses;
    private long began;

    Spin(SuccessRate rate, int nanos) {
        this.rate = rate;
        this.nanos = nanos;
    }

    /** Pauses briefly. Returns false, and tells the policy of the failure, when it is time to park instead. */
    public boolean pause() {
        if (nanos == 0) {
            return false;
        }
        if (++pauses % PAUSES_PER_CLOCK_READ == 0) {
            long now = System.nanoTime();
            if (pauses == PAUSES_PER_CLOCK_READ) {
                began = now;
            } else if (now - began >= nanos) {
                rate.record(false);
                return false;
            }
        }
        Thread.onSpinWait();
        return true;
    }

    /** Tells the policy that the spin saved a park. */
    public void succeeded() {
        rate.record(true);
    }

    /** A whole spin that looks at one condition, after every so many pauses. */
    static boolean until(BooleanSupplier ready, int pausesPerLook, int nanos) {
        // A rendezvous makes its offer at the first look, so a pause before it would delay every exchange.
        if (pausesPerLook == 1 && ready.getAsBoolean()) {
            return true;
        }
        long began = 0;
        for (int round = 0; ; round++) {
            for (int paused = 0; paused < 2 * PAUSES_PER_CLOCK_READ; paused += pausesPerLook) {
                pause(0, pausesPerLook);
                if (ready.getAsBoolean()) {
                    return true;
                }
            }
            long now = System.nanoTime();
            if (round == 0) {
                began = now;
            } else if (now - began >= nanos) {
                return false;
            }
        }
    }

    /**
     * One step of a wait that cannot park, because nobody would wake it. It spins at first and then yields, so that the
     * awaited thread gets the core or the carrier.
     *
     * @param spent 0 at first, and then what the previous step returned
     * @param pauses how long this step lasts while it still spins
     */
    public static int pauseOrYield(int spent, int pauses) {
        return isTimeToYield(spent) ? yieldThrough(WaitHook.current(), spent) : pause(spent, pauses);
    }

    /**
     * Like {@link #pauseOrYield}, for a thread that is a few instructions from letting the caller go on. That is no wait
     * to a fiber, which keeps its turn, and the other thread cannot be a fiber of its group.
     */
    public static int pauseForRunner(int spent, int pauses) {
        return isTimeToYield(spent) && !WaitHook.current().isCarrierShared()
                ? yieldThrough(WaitHook.NONE, spent)
                : pause(spent, pauses);
    }

    private static boolean isTimeToYield(int spent) {
        return SpinPolicy.CORES == 1 || spent >= PAUSES_BEFORE_YIELDING;
    }

    private static int pause(int spent, int pauses) {
        for (int i = 0; i < pauses; i++) {
            Thread.onSpinWait();
        }
        return Math.min(spent + pauses, PAUSES_BEFORE_YIELDING);
    }

    private static int yieldThrough(WaitHook hook, int spent) {
        int yields = Math.max(spent - PAUSES_BEFORE_YIELDING, 0);
        if (yields >= YIELDS_BEFORE_RESTING && Thread.currentThread().isVirtual()) {
            restIfDue(hook);
        }
        hook.yieldTurn();
        return PAUSES_BEFORE_YIELDING + Math.min(yields + 1, YIELDS_BEFORE_RESTING);
    }

    /**
     * A carrier stays with one of the scheduler's queues until that is empty, so virtual threads that only yield can
     * keep the thread they wait for from ever running. They rest by the clock, and so all at once, which empties it.
     */
    private static void restIfDue(WaitHook hook) {
        long now = System.nanoTime();
        long left = REST_NANOS - Math.floorMod(now, REST_PERIOD_NANOS);
        if (left > 0) {
            long end = now + left;
            Waiter waiter = new Waiter(hook, Spin.class, Waiter.Kind.UNINTERRUPTIBLE, 0);

            for (; left > 0; left = end - System.nanoTime()) {
                waiter.expectTimer();
                waiter.parkAtMost(left);
            }
            waiter.finish();
        }
    }
}
