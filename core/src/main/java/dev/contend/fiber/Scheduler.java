package dev.contend.fiber;

import dev.contend.internal.Waiter;
import java.time.Duration;

/**
 * How a group's fibers take turns. Both ways keep the same promises and run fibers in the same order. They differ when a
 * fiber blocks in the JDK, as on a socket, a monitor or {@link Thread#sleep}: on the group's own carrier the others run
 * on, and with the baton they wait. Instances are immutable.
 */
public final class Scheduler {
    private final boolean ownCarrier;
    private final long failAfterNanos;

    private Scheduler(boolean ownCarrier, long failAfterNanos) {
        this.ownCarrier = ownCarrier;
        this.failAfterNanos = failAfterNanos;
    }

    /** {@link #ownCarrier} if it is available, and otherwise {@link #baton}. */
    public static Scheduler best() {
        return new Scheduler(isOwnCarrierAvailable(), Waiter.FOR_EVER);
    }

    /**
     * Runs each group on one platform thread of its own, which is the faster way.
     *
     * @throws UnsupportedOperationException unless it {@linkplain #isOwnCarrierAvailable is available}
     */
    public static Scheduler ownCarrier() {
        if (!isOwnCarrierAvailable()) {
            Module ours = Scheduler.class.getModule();
            throw new UnsupportedOperationException("A group's own carrier needs the JVM option --add-opens "
                    + "java.base/java.lang=" + (ours.isNamed() ? ours.getName() : "ALL-UNNAMED")
                    + "; Scheduler.baton() needs none");
        }
        return best();
    }

    /** Passes a baton between ordinary virtual threads, which needs only the JDK's public API. */
    public static Scheduler baton() {
        return new Scheduler(false, Waiter.FOR_EVER);
    }

    /** Whether the JVM has opened {@code java.base/java.lang} to this code, and has what is needed there. */
    public static boolean isOwnCarrierAvailable() {
        return JdkScheduling.isOpen();
    }

    /**
     * Returns a scheduler that takes a group for stuck once all its fibers have waited this long with no time limit.
     * Without it that needs proof, since a thread outside might yet end a wait. Zero suits a group that talks to nobody.
     */
    public Scheduler failingAfter(Duration stuck) {
        long nanos = Waiter.nanos(stuck);
        if (nanos < 0) {
            throw new IllegalArgumentException("The time is negative: " + stuck);
        }
        return new Scheduler(ownCarrier, nanos);
    }

    long failAfterNanos() {
        return failAfterNanos;
    }

    GroupScheduler newTurns() {
        return ownCarrier ? new CarrierScheduler() : new BatonScheduler();
    }

    @Override
    public String toString() {
        return ownCarrier ? "own carrier" : "baton";
    }
}
