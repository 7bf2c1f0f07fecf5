package dev.contend.internal;

/**
 * Rations the long spins by which virtual threads find out whether their partners could run on another carrier.
 *
 * <p>Two threads that park in turn share one carrier, and leave that state only if both spin at once, often at
 * different primitives. So a probe invites the next thread that would park to probe too. The ration is for the whole
 * JVM, or a thousand channels would spend a thousand times as much on it. A lost update costs one probe more or less.
 */
final class VirtualProbes {
    private static final int SHORTEST_PERIOD_NANOS = 250_000;

    /** The period doubles up to this while probes lead to nothing, which keeps them to about a percent of the time. */
    private static final int LONGEST_PERIOD_NANOS = 32_000_000;

    /** Enough for a ring of a few channels. Without a limit, partners that answer slowly would probe for ever. */
    private static final int INVITATIONS_PER_PERIOD = 4;

    private static volatile boolean invited;
    private static boolean earned;
    private static int invitationsLeft;
    private static int periodNanos = SHORTEST_PERIOD_NANOS;
    private static long lastBegan = System.nanoTime();

    private VirtualProbes() {}

    static boolean mayBegin(SuccessRate rate) {
        if (invited) {
            invited = false;
            return true;
        }
        if (!rate.isProbeDue(1)) {
            return false;
        }
        long now = System.nanoTime();
        if (!earned && now - lastBegan < periodNanos) {
            return false;
        }
        earned = false;
        lastBegan = now;
        periodNanos = Math.min(2 * periodNanos, LONGEST_PERIOD_NANOS);
        invitationsLeft = INVITATIONS_PER_PERIOD;
        invite();
        return true;
    }

    /** Some virtual threads have found each other by spinning for longer than probes take, so the next need not wait. */
    static void noteSteady(boolean steady) {
        if (steady && !earned) {
            earned = true;
            periodNanos = SHORTEST_PERIOD_NANOS;
        }
    }

    /** Also after a probe that succeeded: the partner is running, and is about to wait somewhere else. */
    static void invite() {
        if (invitationsLeft > 0) {
            invitationsLeft--;
            invited = true;
        }
    }
}
