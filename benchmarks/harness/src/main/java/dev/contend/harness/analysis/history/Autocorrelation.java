package dev.contend.harness.analysis.history;

import java.util.List;
import java.util.stream.IntStream;

/**
 * How much of its noise a run shares with the one before, as when a machine is slow for some nights. One short series
 * shows that badly, and least where a fluke has been fitted as a step, so all the series of a history estimate it together.
 */
final class Autocorrelation {
    /** What is usual on shared machines, and assumed as far as the history cannot rule it out. */
    private static final double USUAL = 0.5;

    /** A larger move, in standard deviations of one, is a step or an outlier. */
    private static final double LARGEST_MOVE = 3.5;

    /** In standard errors of the estimate. More would miss real steps in short histories, to little gain. */
    private static final double MARGIN = 0.3;

    private Autocorrelation() {}

    /**
     * The correlation between neighbouring runs, erring towards more. In a first-order autoregression, a move over two
     * runs has 1 + that times the variance of a move over one.
     */
    static double correlation(List<double[]> series) {
        double overOne = 0;
        double overTwo = 0;
        int moves = 0;
        for (double[] values : series) {
            double noise = Outliers.noise(values);
            if (values.length >= History.LEAST_RUNS && noise > Outliers.LEAST_NOISE) {
                double one = meanSquare(values, 1, LARGEST_MOVE * Math.sqrt(2) * noise);
                double two = meanSquare(values, 2, LARGEST_MOVE * Math.sqrt(2) * noise);
                overOne += values.length * one / (one + two);
                overTwo += values.length * two / (one + two);
                moves += values.length - 2;
            }
        }
        if (moves == 0) {
            return 0;
        }
        double estimate = overTwo / overOne - 1;
        return Math.max(0, Math.max(estimate, Math.min(USUAL, estimate + MARGIN / Math.sqrt(moves))));
    }

    private static double meanSquare(double[] values, int lag, double largest) {
        return IntStream.range(lag, values.length)
                .mapToDouble(i -> Math.abs(values[i] - values[i - lag]))
                .filter(move -> move <= largest)
                .map(move -> move * move)
                .average()
                .orElse(0);
    }
}
