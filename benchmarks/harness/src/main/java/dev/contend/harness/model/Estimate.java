package dev.contend.harness.model;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** A value with its interval. The bounds are NaN where no interval can be had. */
public record Estimate(double value, double low, double high) {
    /** The confidence of every interval that Contend computes. */
    public static final double CONFIDENCE = 0.95;

    public static Estimate withoutInterval(double value) {
        return new Estimate(value, Double.NaN, Double.NaN);
    }

    /** Student's interval round a mean. */
    public static Estimate around(double mean, double standardError, double degreesOfFreedom) {
        double quantile = StudentT.quantile((1 + CONFIDENCE) / 2, degreesOfFreedom);
        return new Estimate(mean, mean - quantile * standardError, mean + quantile * standardError);
    }

    /**
     * The geometric mean of independent values, since noise multiplies. Values that include zero or less get the
     * arithmetic mean.
     */
    public static Estimate of(double... values) {
        if (values.length == 1) {
            return withoutInterval(values[0]);
        }
        if (Arrays.stream(values).distinct().count() == 1) {
            // A count that never varies must not pick up rounding from the logarithm.
            return new Estimate(values[0], values[0], values[0]);
        }
        return Arrays.stream(values).allMatch(value -> value > 0)
                ? mean(Arrays.stream(values).map(Math::log)).exp()
                : mean(Arrays.stream(values));
    }

    private static Estimate mean(DoubleStream values) {
        var summary = new SummaryStatistics();
        values.forEach(summary::addValue);
        return around(summary.getMean(), Math.sqrt(summary.getVariance() / summary.getN()), summary.getN() - 1.0);
    }

    /** Takes an estimate of a logarithm back to the plain scale. */
    public Estimate exp() {
        return new Estimate(Math.exp(value), Math.exp(low), Math.exp(high));
    }

    public boolean hasInterval() {
        return Double.isFinite(low) && Double.isFinite(high);
    }
}
