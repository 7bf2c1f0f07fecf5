package dev.contend.internal;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Whether a way of avoiding a park has been paying, which it does while successes make up for failures. One that has not
 * is left alone but for a probe now and then, ever more rarely.
 *
 * <p>The fields are shared without synchronisation. A lost update costs one wrong choice.
 */
final class SuccessRate {

    private static final int MOST_DEBT = 8;

    /** A probe that succeeds leaves room for two failures. */
    private static final int DEBT_AFTER_A_PROBE = 4;

    private static final int SOONEST_PROBE = 4;

    /** The costliest probe, spread over this many parks, adds about a tenth to the cheapest. */
    private static final int RAREST_PROBE = 2048;

    /** So that a primitive which is used a few times and dropped seldom pays for a probe. */
    private static final int FIRST_PROBE = 256;

    /** How many successes make up for a failure. */
    private final int failureWeight;

    private int debt;

    /** A power of two. */
    private int probeInterval = FIRST_PROBE;

    SuccessRate(boolean trusted, int failureWeight) {
        this.failureWeight = failureWeight;
        debt = trusted ? 0 : MOST_DEBT;
    }

    boolean isPoor() {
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
            debt = Math.min(owed + failureWeight, MOST_DEBT);
        } else if (owed > 0) {
            // Written only on a change, so that steady success leaves the cache line shared.
            debt = owed == MOST_DEBT ? DEBT_AFTER_A_PROBE : owed - 1;
        }
    }

    /** From 0, after steady success, to 8. */
    int debt() {
        return debt;
    }

    boolean isSteady() {
        return debt == 0;
    }

    /** After a long run of successes, the next failures are more likely a hiccup than a change of workload. */
    void probeSoonIfSteady() {
        if (debt == 0) {
            probeSoon();
        }
    }

    void probeSoon() {
        if (probeInterval != SOONEST_PROBE) {
            probeInterval = SOONEST_PROBE;
        }
    }
}
