package dev.contend.harness.model;

import org.apache.commons.math3.distribution.TDistribution;

/** Student's t distribution. Infinite degrees of freedom are allowed. */
public final class StudentT {
    /** From here on it is the normal distribution, to five digits. */
    private static final double MOST_DEGREES = 1e6;

    private StudentT() {}

    public static double quantile(double probability, double degreesOfFreedom) {
        return distribution(degreesOfFreedom).inverseCumulativeProbability(probability);
    }

    /** The chance of a value above {@code t}. */
    public static double tail(double t, double degreesOfFreedom) {
        return distribution(degreesOfFreedom).cumulativeProbability(-t);
    }

    private static TDistribution distribution(double degreesOfFreedom) {
        // No generator: it would never be used, and seeding one costs more than the sums.
        return new TDistribution(null, Math.min(degreesOfFreedom, MOST_DEGREES));
    }
}
