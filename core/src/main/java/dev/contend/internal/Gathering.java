package dev.contend.internal;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;

/**
 * What a thread does before it parks to wait for a whole group, as at a barrier. One instance learns for one group.
 *
 * <ol>
 *   <li>Spin, if every member can have a core. In a larger group some that have yet to come are waiting for a core or a
 *       carrier, and spinning would keep them from it.
 *   <li>Yield, which puts the thread behind the others in the scheduler's line. When its turn comes again they have
 *       mostly all been, and nobody had to be woken. Unlike in {@link Linger} a virtual thread does this too: it stays
 *       with its carrier and that core's cache, where one waker would pull the whole group to its own.
 * </ol>
 *
 * <p>The fields are shared without synchronisation. A lost update costs one wrong choice.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yields are hints here; nothing depends on their being taken.
public final class Gathering {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** Outlasts the wake-up of an idle core, or threads that have parked once would go on parking in turn. */
    private static final int WAKE_UP_NANOS = 50_000;

    /** Virtual threads that always find each other by spinning would keep their carriers for ever. */
    private static final int SPINS_PER_YIELD = 1024;

    /** One is enough where the cores have equal shares of the group. The second lets a core with fewer catch up. */
    private static final int YIELDS = 2;

    /** More virtual threads than this do not fit a core's cache, so yields save little and cost much when they fail. */
    private static final int MOST_YIELDERS_PER_CORE = 256;

    /** Yields that return this late gave a time slice to a stranger, which a woken thread would have pre-empted. */
    private static final int LATE_NANOS = 500_000;

    /** A switch of threads and a little work. Each member's turn adds this to what counts as late. */
    private static final int TURN_NANOS = 5_000;

    /** Beside a stranger that stays, the group parks for this many times what each try costs it. */
    private static final int MOST_ABSTINENCE = 16;

    /** A long pause of the whole process also makes a yield late, and says nothing about strangers. */
    private static final long LONGEST_TIME_SLICE_NANOS = 20_000_000;

    /** A platform thread's park is dear, so a probe is due after fewer of them. */
    private static final int PARK_WEIGHT = 16;

    private final boolean enabled;
    private final boolean crowded;
    private final boolean fitsTheCaches;
    private final long lateNanos;
    private final SpinBudget spinBudget = new SpinBudget(WAKE_UP_NANOS);

    // For platform threads. The yields of a virtual one cost too little to be worth learning about.
    private final Odds yielding = new Odds(true);
    private long abstainUntil = System.nanoTime();
    private int abstinence = 1;

    /** One that is not {@code enabled} does nothing, for tests that stop the clock or want every wait to park. */
    public Gathering(int members, boolean enabled) {
        this.enabled = enabled;
        crowded = members > CORES;
        fitsTheCaches = members <= MOST_YIELDERS_PER_CORE * CORES;
        lateNanos = LATE_NANOS + (long) members * TURN_NANOS;
    }

    /** Returns true once {@code gathered} does, or false when it is time to park. */
    public boolean until(BooleanSupplier gathered) {
        if (!enabled || !Hook.current().mayLinger()) {
            return false;
        }
        boolean virtual = Thread.currentThread().isVirtual();
        if (!crowded && spin(gathered, virtual)) {
            return true;
        }
        return virtual ? fitsTheCaches && yieldCarrier(gathered) : yieldCore(gathered);
    }

    private boolean spin(BooleanSupplier gathered, boolean virtual) {
        if (virtual && ThreadLocalRandom.current().nextInt(SPINS_PER_YIELD) == 0) {
            Thread.yield();
        }
        Spin spin = spinBudget.start();
        while (spin.pause()) {
            if (gathered.getAsBoolean()) {
                spin.succeeded();
                return true;
            }
        }
        return false;
    }

    private static boolean yieldCarrier(BooleanSupplier gathered) {
        for (int yields = 0; yields < YIELDS; yields++) {
            Thread.yield();
            if (gathered.getAsBoolean()) {
                return true;
            }
        }
        return false;
    }

    /** A thread with a core to itself gets through its yields at once, so it goes on for the time of a wake-up. */
    private boolean yieldCore(BooleanSupplier gathered) {
        long began = System.nanoTime();
        if (began - abstainUntil < 0 || (yielding.arePoor() && !yielding.isProbeDue(PARK_WEIGHT))) {
            return false;
        }
        long spent = 0;
        boolean succeeded = false;
        for (int yields = 0; !succeeded && spent < (yields < YIELDS ? lateNanos : WAKE_UP_NANOS); yields++) {
            Thread.yield();
            succeeded = gathered.getAsBoolean();
            spent = System.nanoTime() - began;
        }
        if (spent >= lateNanos) {
            abstain(began, spent);
        } else {
            yielding.record(succeeded);
            yielding.probeSoonIfSteady();
        }
        return succeeded;
    }

    /** For as long as was lost, and for twice as long as last time if yielding was late again as soon as it resumed. */
    private void abstain(long began, long spent) {
        long sinceResuming = began - abstainUntil;
        // Otherwise another member has just answered the same delay.
        if (sinceResuming >= 0) {
            abstinence = sinceResuming < spent ? Math.min(2 * abstinence, MOST_ABSTINENCE) : 1;
            abstainUntil = began + spent + abstinence * Math.min(spent, LONGEST_TIME_SLICE_NANOS);
        }
    }
}
