package dev.contend.harness.analysis.compare;

import dev.contend.harness.model.Metric;

/**
 * What values are compared on: logarithms, since noise multiplies; or, where a value is zero or less, shares of the
 * larger score. On both, 0.05 is about 5%.
 *
 * @param toBaseUnit the factor for this side's values
 */
record Scale(boolean logarithmic, double toBaseUnit, double reference) {
    static Scale suiting(Metric base, Metric candidate, double toBaseUnit) {
        double larger = Math.max(
                Math.abs(base.estimate().value()), Math.abs(candidate.estimate().value() * toBaseUnit));
        return new Scale(isPositive(base) && isPositive(candidate), 1, larger == 0 ? 1 : larger);
    }

    private static boolean isPositive(Metric metric) {
        return metric.estimate().value() > 0 && metric.forks().stream().allMatch(fork -> fork.score() > 0);
    }

    Scale converting(double factor) {
        return new Scale(logarithmic, factor, reference);
    }

    double of(double value) {
        return logarithmic ? Math.log(value * toBaseUnit) : value * toBaseUnit / reference;
    }

    /** Turns a small difference near {@code value} into one on this scale. */
    double slopeAt(double value) {
        return logarithmic ? 1 / value : toBaseUnit / reference;
    }

    /** A difference on this scale as a share of the base. Any rise from zero is infinite. */
    double asChange(double difference, double base) {
        if (logarithmic) {
            return Math.expm1(difference);
        }
        return difference == 0 ? 0 : difference * reference / Math.abs(base);
    }
}
