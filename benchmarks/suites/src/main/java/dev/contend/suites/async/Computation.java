package dev.contend.suites.async;

/** The background's work: steps of a linear congruential generator, whose result can be checked without repeating them. */
final class Computation {
    /** The constants of Knuth's MMIX generator. */
    private static final long MULTIPLIER = 6364136223846793005L;

    private static final long INCREMENT = 1442695040888963407L;

    /** About a microsecond, against which reading the clock is little. */
    private static final int STEPS_BETWEEN_LOOKS = 1024;

    private long steps;
    private long state;

    /** Computes for so long without a pause. */
    void burst(long nanos) {
        long began = System.nanoTime();
        long value = state;
        long taken = 0;
        do {
            for (int i = 0; i < STEPS_BETWEEN_LOOKS; i++) {
                value = value * MULTIPLIER + INCREMENT;
            }
            taken += STEPS_BETWEEN_LOOKS;
        } while (System.nanoTime() - began < nanos);
        state = value;
        steps += taken;
    }

    long verifiedSteps() {
        check(steps, state);
        return steps;
    }

    /** Jumps ahead by squaring the step, which is an affine map. */
    static void check(long steps, long state) {
        long expected = 0;
        long multiplier = MULTIPLIER;
        long increment = INCREMENT;
        for (long left = steps; left > 0; left >>= 1) {
            if ((left & 1) == 1) {
                expected = expected * multiplier + increment;
            }
            increment *= multiplier + 1;
            multiplier *= multiplier;
        }
        if (state != expected) {
            throw new AssertionError("the computation's result is wrong after " + steps + " steps");
        }
    }
}
