package dev.contend.harness.analysis.history;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Tells a run that stands alone from a change that lasts. */
final class Outliers {
    /** Lets counts that never vary be divided by their noise. */
    static final double LEAST_NOISE = 1e-4;

    /** The median of five follows a level that lasts three runs, and ignores one that lasts two. */
    private static final int WINDOW = 5;

    private static final double SMALL_SHARE = 0.7;

    /** The mean of the smallest 70% of the distances between two draws of a standard normal. */
    private static final double NORMAL_SMALL_DISTANCE = 0.67;

    private Outliers() {}

    /** The standard deviation between runs, from the smaller moves between neighbours, which steps and outliers spare. */
    static double noise(double[] values) {
        double typical = IntStream.range(1, values.length)
                .mapToDouble(i -> Math.abs(values[i] - values[i - 1]))
                .sorted()
                .limit((long) (SMALL_SHARE * (values.length - 1)))
                .average()
                .orElse(0);
        return Math.max(LEAST_NOISE, typical / NORMAL_SMALL_DISTANCE);
    }

    /** The indices of the values near their neighbours' median. Few runs show the noise badly, so they get more room. */
    static int[] ordinary(double[] values) {
        double limit = (3.25 + 30.0 / values.length) * noise(values);
        return IntStream.range(0, values.length)
                .filter(i -> Math.abs(values[i] - medianAround(values, i)) <= limit)
                .toArray();
    }

    private static double medianAround(double[] values, int index) {
        int start = Math.clamp(index - WINDOW / 2, 0, values.length - WINDOW);
        double[] window = Arrays.copyOfRange(values, start, start + WINDOW);
        Arrays.sort(window);
        return window[WINDOW / 2];
    }
}
