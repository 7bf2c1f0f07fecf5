package dev.contend.internal;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;

/**
 * What a thread does between finding that it must wait for a partner and parking. One instance learns for one kind of
 * wait at one primitive.
 *
 * <p>A lock's owner is usually running, which is why {@link SpinBudget} always spins a little. A partner often is not:
 * in a long chain of channels it is waiting for the very core that a spinner would keep. So each step here is taken only
 * while its {@link Odds} are good, and a wait may well park at once.
 *
 * <ol>
 *   <li>Spin, for a partner that runs on another core.
 *   <li>On a platform thread, yield, for a partner that needs this core or is still waking up. A virtual thread does
 *       not, since its park costs no more than a yield.
 * </ol>
 */
@SuppressWarnings("ThreadPriorityCheck") // Yields are hints here; nothing depends on their being taken.
public final class Linger {
    /** Several trips of a cache line, with a little work at the far end. */
    private static final int SPIN_NANOS = 2_000;

    /** Outlasts the wake-up of an idle core, or two threads that have parked once would go on parking in turn. */
    private static final int WAKE_UP_NANOS = 50_000;

    /** A yield that returns this late gave a whole time slice to a stranger, which a woken thread would have pre-empted. */
    private static final int LATE_NANOS = 500_000;

    /** How many parks of a virtual thread cost as much as one of a platform thread. */
    private static final int PLATFORM_PARK_WEIGHT = 16;

    /** Two virtual threads that always find each other by spinning would keep their carriers for ever. */
    private static final int SPINS_PER_YIELD = 4096;

    /** This many spins save about as much as one long spin costs. */
    private static final int SPINS_PER_GRACE = 256;

    /** Reading the clock costs about as much as a pause, and most spins that succeed are over before this many. */
    private static final int PAUSES_PER_CLOCK_READ = 16;

    private final boolean enabled;
    private final Odds spinning = new Odds(false);
    private final Odds yielding = new Odds(true);

    /** Whether a virtual thread's next spin may outlast a hiccup of its partner. Shared without synchronisation. */
    private boolean grace;

    /** One that is not {@code enabled} never lingers, for tests that stop the clock or want every wait to park. */
    public Linger(boolean enabled) {
        this.enabled = enabled;
    }

    /** Returns true once {@code ready} does, or false when it is time to park. */
    public boolean until(BooleanSupplier ready) {
        return until(ready, 1);
    }

    /** Looks only after every so many pauses, which leaves the partner its cache lines for that long. */
    public boolean until(BooleanSupplier ready, int pausesPerLook) {
        if (!enabled || !Hook.current().mayLinger()) {
            return false;
        }
        boolean virtual = Thread.currentThread().isVirtual();
        return (SpinBudget.MULTICORE && spinIfWorthIt(ready, pausesPerLook, virtual))
                || (!virtual && yieldIfWorthIt(ready));
    }

    /** Like {@link #until}, but never yields. */
    public boolean spinUntil(BooleanSupplier ready) {
        return enabled
                && SpinBudget.MULTICORE
                && Hook.current().mayLinger()
                && spinIfWorthIt(ready, 1, Thread.currentThread().isVirtual());
    }

    private boolean spinIfWorthIt(BooleanSupplier ready, int pausesPerLook, boolean virtual) {
        if (spinning.arePoor()) {
            boolean due = virtual ? CarrierProbes.mayBegin(spinning) : spinning.isProbeDue(PLATFORM_PARK_WEIGHT);
            return due && probe(ready, pausesPerLook, virtual);
        }
        int lot = ThreadLocalRandom.current().nextInt();
        if (lot % SPINS_PER_GRACE == 0) {
            spinning.probeSoonIfSteady();
            grace = true;
            if (virtual && lot % SPINS_PER_YIELD == 0) {
                if (spinning.areSteady()) {
                    CarrierProbes.paidOff();
                }
                Thread.yield();
            }
        }
        boolean succeeded = spin(ready, pausesPerLook, SPIN_NANOS);
        if (!succeeded && virtual && grace) {
            grace = false;
            succeeded = spin(ready, pausesPerLook, WAKE_UP_NANOS);
        }
        spinning.record(succeeded);
        return succeeded;
    }

    private boolean probe(BooleanSupplier ready, int pausesPerLook, boolean virtual) {
        boolean succeeded = spin(ready, pausesPerLook, virtual ? WAKE_UP_NANOS : SPIN_NANOS);
        spinning.record(succeeded);
        if (succeeded && virtual) {
            grace = true;
            CarrierProbes.invite();
        }
        return succeeded;
    }

    private static boolean spin(BooleanSupplier ready, int pausesPerLook, int nanos) {
        // A rendezvous makes its offer at the first look, so a pause before it would delay every exchange.
        if (pausesPerLook == 1 && ready.getAsBoolean()) {
            return true;
        }
        long began = 0;
        for (int round = 0; ; round++) {
            for (int paused = 0; paused < PAUSES_PER_CLOCK_READ; paused += pausesPerLook) {
                for (int i = 0; i < pausesPerLook; i++) {
                    Thread.onSpinWait();
                }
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

    private boolean yieldIfWorthIt(BooleanSupplier ready) {
        if (yielding.arePoor() && !yielding.isProbeDue(PLATFORM_PARK_WEIGHT)) {
            return false;
        }
        long began = System.nanoTime();
        boolean succeeded;
        long spent;
        do {
            Thread.yield();
            succeeded = ready.getAsBoolean();
            spent = System.nanoTime() - began;
        } while (!succeeded && spent < WAKE_UP_NANOS);
        yielding.record(succeeded && spent < LATE_NANOS);
        return succeeded;
    }
}
