package dev.contend.agent;

import java.util.Arrays;

/**
 * Arithmetic that stands for a program's work. A time is turned into a number of steps, and not spun away on the clock,
 * where a thread would get its work done while it has no core.
 */
public final class BusyWork {
    /** The harness times a step once for all its forks. If each did so itself, rivals would get unequal work. */
    public static final String STEP_VARIABLE = "CONTEND_STEP_NANOS";

    private static final int STEPS_OF_A_SAMPLE = 100_000;
    private static final int SAMPLES = 400;

    /** Volatile, so that the compiler can neither know the result nor drop it. In practice it is never written. */
    private static volatile long seed = 1;

    private static double stepNanos;

    private BusyWork() {}

    /** Each step needs the last one's result, so every compiler's code takes the same few cycles for it. */
    public static void run(long steps) {
        long value = seed;
        for (long left = steps; left > 0; left--) {
            value *= 0x9E3779B97F4A7C15L;
            value ^= value >>> 29;
        }
        if (value == 0) {
            seed = 1;
        }
    }

    /** How long a step takes on this machine. */
    public static synchronized double stepNanos() {
        if (stepNanos == 0) {
            String given = System.getenv(STEP_VARIABLE);
            stepNanos = given == null ? calibrate() : Double.parseDouble(given);
        }
        return stepNanos;
    }

    /** The median leaves out the samples that were interpreted or pre-empted. */
    private static double calibrate() {
        long[] nanos = new long[SAMPLES];
        for (int sample = 0; sample < SAMPLES; sample++) {
            long began = System.nanoTime();
            run(STEPS_OF_A_SAMPLE);
            nanos[sample] = System.nanoTime() - began;
        }
        Arrays.sort(nanos);
        return (double) nanos[SAMPLES / 2] / STEPS_OF_A_SAMPLE;
    }
}
