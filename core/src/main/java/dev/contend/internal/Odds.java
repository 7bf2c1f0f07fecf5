package dev.contend.internal;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Whether a way of avoiding a park has been paying, which it does while two tries in three succeed. One that has not
 * is left alone but for a probe now and then, ever more rarely.
 *
 * <p>The fields are shared without synchronisation. A lost update costs one wrong choice.
 */
final class Odds {
    private static final int DEBT_OF_A_FAILURE = 2;
    private static final int MOST_DEBT = 8;

    /** A probe that succeeds leaves room for two failures. */
    private static final int DEBT_AFTER_A_PROBE = 4;

    private static final int SOONEST_PROBE = 4;

    /** The costliest probe, spread over this many parks, adds about a tenth to the cheapest. */
    private static final int RAREST_PROBE = 2048;

    /** So that a primitive which is used a few times and dropped seldom pays for a probe. */
    private static final int FIRST_PROBE = 256;

    private int debt;

    /** A power of two. */
    private int probeInterval = FIRST_PROBE;

    Odds(boolean trusted) {
        debt = trusted ? 0 : MOST_DEBT;
    }

    boolean arePoor() {
        return debt >= MOST_DEBT;
    }

    /**
     * Follows a try that was left out. The dearer the park that follows, the greater its weight. It draws lots, since a
     * count would be one more cache line that every wait takes from another core.
     */
    boolean isProbeDue(int weight) {
        int interval = probeInterval;
        boolean due = (ThreadLocalRandom.current().nextInt() & (interval - 1)) < weight;
        if (due && interval < RAREST_PROBE) {
            probeInterval = 2 * interval;
        }
        return due;
    }

    void record(boolean succeeded) {
        int owed = debt;
        if (!succeeded) {
            debt = Math.min(owed + DEBT_OF_A_FAILURE, MOST_DEBT);
        } else if (owed > 0) {
            // Written only on a change, so that steady success leaves the cache line shared.
            debt = owed == MOST_DEBT ? DEBT_AFTER_A_PROBE : owed - 1;
        }
    }

    boolean areSteady() {
        return debt == 0;
    }

    /** After a long run of successes, the next failures are more likely a hiccup than a change of workload. */
    void probeSoonIfSteady() {
        if (debt == 0 && probeInterval != SOONEST_PROBE) {
            probeInterval = SOONEST_PROBE;
        }
    }
}
