package dev.contend.internal;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What a thread does between finding that it must wait and parking: it spins, for a thread that runs on another core,
 * and then yields, for one that needs this core or is still waking up. One instance learns, for one kind of wait at one
 * primitive, whether each step pays, and takes it only while its {@link SuccessRate} is good.
 *
 * <p>The forms differ only in what they expect of the awaited thread: {@link #forOwner}, {@link #forPartner} and {@link
 * #forGroup}. The fields are shared without synchronisation, since a lost update costs one wrong choice.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yields are hints here; nothing depends on their being taken.
public final class SpinPolicy {
    static final int CORES = Runtime.getRuntime().availableProcessors();

    /** Several trips of a cache line between cores, and little beside a park. */
    private static final int MOMENT_NANOS = 1_000;

    /** Outlasts the wake-up of an idle core, or two threads that have parked once would go on parking in turn. */
    public static final int WAKE_UP_NANOS = 50_000;

    /** A yield that returns this late gave a time slice to an unrelated thread, which a woken one would have pre-empted. */
    private static final int LATE_NANOS = 500_000;

    /** A switch of threads and a little work. Each member of a group adds this to what counts as late. */
    private static final int SWITCH_NANOS = 5_000;

    /** A long pause of the whole process also makes a yield late, and says nothing about other threads. */
    private static final long LONGEST_TIME_SLICE_NANOS = 20_000_000;

    /** How many parks of a virtual thread cost as much as one of a platform thread.  */
    private static final int PLATFORM_PARK_WEIGHT = 16;

    /** Beside an unrelated thread that stays, a group parks for this many times what each try at yielding costs it. */
    private static final int MOST_BACK_OFF = 16;

    /** This many spins save about as much as one long spin costs. */
    private static final int SPINS_PER_EXTENSION = 256;

    /** More virtual threads do not fit a core's cache, so yields save little and cost much when they fail. */
    private static final int MOST_YIELDERS_PER_CORE = 256;

    /** Virtual threads that always find each other by spinning would keep their carriers for ever. */
    private static final int SPINS_PER_YIELD = 4096;

    /** For a thread that is in line already, and must be able to go on waiting without memory. */
    private static final Spin NO_SPIN = new Spin(new SuccessRate(false, 1), 0);

    private final int spinNanos;

    /** Whether the awaited threads are taken to be running or ready to, as an owner or a group is and a partner is not. Then
     * a failed spin is shortened but never left out, and yielding is worth more than one try, even on a virtual thread. */
    private final boolean optimistic;

    /** How many threads may need a turn before the wait ends; 0 for a wait that never yields. */
    private final int members;

    private final SuccessRate spinning;
    private final @Nullable SuccessRate yielding;

    /** Whether a virtual thread's next spin may outlast a hiccup of its partner. */
    private boolean mayExtend;

    private long noYieldBefore;
    private int backOffFactor;

    private SpinPolicy(int spinNanos, boolean optimistic, int members) {
        // On one core the thread that could end the wait cannot run while another spins.
        this.spinNanos = CORES > 1 ? spinNanos : 0;
        this.optimistic = optimistic;
        this.members = members;
        spinning = new SuccessRate(optimistic, optimistic ? 1 : 2);
        yielding = members == 0 ? null : new SuccessRate(true, 2);
    }

    /** For the owner of a lock, which is usually running. It spins for {@code nanos} at most, and never yields. */
    public static SpinPolicy forOwner(int nanos) {
        return new SpinPolicy(nanos, true, 0);
    }

    /**
     * For a partner, as at a channel, which often is not running: in a long chain it waits for the very core that a
     * spinner would keep. A virtual thread does not yield, since its park costs no more.
     *
     * @param enabled false for tests that stop the clock, or want every wait to park
     */
    public static SpinPolicy forPartner(boolean enabled) {
        return new SpinPolicy(enabled ? 2 * MOMENT_NANOS : 0, false, enabled ? 1 : 0);
    }

    /**
     * For a whole group, as at a barrier. It spins only if every member can have a core. A virtual thread yields too: it
     * then stays with its carrier and that core's cache, where one waker would pull the whole group to its own.
     */
    public static SpinPolicy forGroup(int members, boolean enabled) {
        return new SpinPolicy(enabled && members <= CORES ? WAKE_UP_NANOS : 0, true, enabled ? members : 0);
    }

    /** Returns true once {@code ready} does, or false when it is time to park. */
    public boolean until(BooleanSupplier ready) {
        return until(ready, 1);
    }

    /** Looks only after every so many pauses, which leaves the partner its cache lines for that long. */
    public boolean until(BooleanSupplier ready, int pausesPerLook) {
        if ((spinNanos == 0 && yielding == null) || !WaitHook.current().maySpin()) {
            return false;
        }
        return spin(ready, pausesPerLook) || (yielding != null && yieldUntil(ready, yielding));
    }

    /** Like {@link #until}, but never yields. */
    public boolean spinUntil(BooleanSupplier ready) {
        return spinNanos > 0 && WaitHook.current().maySpin() && spin(ready, 1);
    }

    /** Begins a spin for an owner, in a loop of the caller's own. */
    public Spin start() {
        try {
            return new Spin(spinning, spinNanos > 0 && WaitHook.current().maySpin() ? optimisticNanos() : 0);
        } catch (OutOfMemoryError _) {
            return NO_SPIN;
        }
    }

    /**
     * Each failure halves it, down to a 64th, which is small beside the park that follows. A short spin can keep itself
     * short, since two threads that park in turn each wait for the other's wake-up, so a probe is of full length.
     */
    private int optimisticNanos() {
        if (!spinning.isPoor()) {
            spinning.probeSoon();
        } else if (spinning.isProbeDue(2)) {
            return spinNanos;
        }
        return spinNanos >> Math.min(spinning.debt(), 6);
    }

    private boolean spin(BooleanSupplier ready, int pausesPerLook) {
        if (spinNanos == 0) {
            return false;
        }
        boolean virtual = Thread.currentThread().isVirtual();
        if (!optimistic && spinning.isPoor()) {
            return probeIfDue(ready, pausesPerLook, virtual);
        }
        int lot = ThreadLocalRandom.current().nextInt();
        if (lot % SPINS_PER_EXTENSION == 0) {
            spinning.probeSoonIfSteady();
            mayExtend = !optimistic;
            if (virtual && lot % SPINS_PER_YIELD == 0) {
                VirtualProbes.noteSteady(!optimistic && spinning.isSteady());
                Thread.yield();
            }
        }
        boolean succeeded = Spin.until(ready, pausesPerLook, optimistic ? optimisticNanos() : spinNanos);
        if (!succeeded && virtual && mayExtend) {
            mayExtend = false;
            succeeded = Spin.until(ready, pausesPerLook, WAKE_UP_NANOS);
        }
        spinning.record(succeeded);
        return succeeded;
    }

    private boolean probeIfDue(BooleanSupplier ready, int pausesPerLook, boolean virtual) {
        if (!(virtual ? VirtualProbes.mayBegin(spinning) : spinning.isProbeDue(PLATFORM_PARK_WEIGHT))) {
            return false;
        }
        boolean succeeded = Spin.until(ready, pausesPerLook, virtual ? WAKE_UP_NANOS : spinNanos);
        spinning.record(succeeded);
        if (succeeded && virtual) {
            mayExtend = true;
            VirtualProbes.invite();
        }
        return succeeded;
    }

    /** One yield is enough where the cores have equal shares of a group. A second lets a core with fewer catch up. */
    private boolean yieldUntil(BooleanSupplier ready, SuccessRate rate) {
        if (Thread.currentThread().isVirtual()) {
            for (int yields = 0; yields < 2 && optimistic && members <= MOST_YIELDERS_PER_CORE * CORES; yields++) {
                if (yieldAndLook(ready)) {
                    return true;
                }
            }
            return false;
        }
        if (rate.isPoor() && !rate.isProbeDue(PLATFORM_PARK_WEIGHT)) {
            return false;
        }
        long began = System.nanoTime();
        if (backOffFactor > 0 && began - noYieldBefore < 0) {
            return false;
        }
        long late = LATE_NANOS + (long) members * SWITCH_NANOS;
        long spent = 0;
        boolean succeeded = false;
        for (int yields = 0; !succeeded && spent < (optimistic && yields < 2 ? late : WAKE_UP_NANOS); yields++) {
            succeeded = yieldAndLook(ready);
            spent = System.nanoTime() - began;
        }
        if (spent >= late && optimistic) {
            backOff(began, spent);
        } else {
            rate.record(succeeded && spent < late);
            if (optimistic) {
                rate.probeSoonIfSteady();
            }
        }
        return succeeded;
    }

    private static boolean yieldAndLook(BooleanSupplier ready) {
        Thread.yield();
        return ready.getAsBoolean();
    }

    /** For as long as was lost, and for twice as long as last time if yielding was late again as soon as it resumed. */
    private void backOff(long began, long spent) {
        long sinceResuming = backOffFactor == 0 ? spent : began - noYieldBefore;
        // Otherwise another member has just answered the same delay.
        if (sinceResuming >= 0) {
            backOffFactor = sinceResuming < spent ? Math.min(2 * backOffFactor, MOST_BACK_OFF) : 1;
            noYieldBefore = began + spent + backOffFactor * Math.min(spent, LONGEST_TIME_SLICE_NANOS);
        }
    }

    /** Pauses for a microsecond without touching shared memory, if spinning is allowed at all. */
    public void pauseForAMoment() {
        if (spinNanos > 0) {
            long began = System.nanoTime();
            while (System.nanoTime() - began < MOMENT_NANOS) {
                Thread.onSpinWait();
            }
        }
    }

    /**
     * Keeps a platform thread awake for up to {@code nanos}, for a caller that knows better than past waits how soon the
     * next will end. Returns whether it has.
     */
    public static boolean stayAwake(long nanos, boolean yields, BooleanSupplier ready) {
        Thread self = Thread.currentThread();
        if (self.isVirtual() || !WaitHook.current().maySpin()) {
            return false;
        }
        long began = System.nanoTime();
        while (!ready.getAsBoolean()) {
            if (self.isInterrupted() || System.nanoTime() - began >= nanos) {
                return false;
            }
            if (yields) {
                Thread.yield();
            } else {
                Thread.onSpinWait();
            }
        }
        return true;
    }
}
