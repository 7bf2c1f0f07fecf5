package dev.contend.harness.analysis.compare;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.StudentT;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * How uncertain one side's score is, from the best evidence that its source has.
 *
 * @param forkVariance of one fork's score, on the scale of the comparison
 * @param forks 1 where the source has one or does not say
 * @param degreesOfFreedom behind {@code forkVariance}
 */
record Noise(double forkVariance, int forks, double degreesOfFreedom) {
    /** The confidence of the error that JMH prints. */
    private static final double JMH_CONFIDENCE = 0.999;

    /** From the forks; else from their interval; else from the iterations or JMH's stated error, which miss the most. */
    static Noise of(Metric metric, Scale scale) {
        Estimate estimate = metric.estimate();
        if (metric.forks().size() >= 2) {
            var forks = summary(metric.forks().stream().mapToDouble(fork -> scale.of(fork.score())));
            return new Noise(
                    forks.getVariance(), metric.forks().size(), metric.forks().size() - 1.0);
        }
        if (metric.forkCount() >= 2 && estimate.hasInterval()) {
            double degrees = metric.degreesOfFreedom();
            double halfWidth = estimate.low() > 0
                    ? (scale.of(estimate.high()) - scale.of(estimate.low())) / 2
                    : halfWidth(estimate, scale);
            double error = halfWidth / StudentT.quantile((1 + Estimate.CONFIDENCE) / 2, degrees);
            return new Noise(error * error * metric.forkCount(), metric.forkCount(), degrees);
        }
        List<Double> iterations =
                metric.forks().isEmpty() ? List.of() : metric.forks().getFirst().iterations();
        if (iterations.size() >= 2) {
            double slope = scale.slopeAt(estimate.value());
            double variance = summary(iterations.stream().mapToDouble(value -> value * slope))
                    .getVariance();
            return new Noise(variance / iterations.size(), 1, iterations.size() - 1.0);
        }
        double degrees = metric.samples() >= 2 ? metric.samples() - 1.0 : Double.POSITIVE_INFINITY;
        double error = estimate.hasInterval()
                ? halfWidth(estimate, scale) / StudentT.quantile((1 + JMH_CONFIDENCE) / 2, degrees)
                : 0;
        return new Noise(error * error, 1, degrees);
    }

    /** Whether the source shows how forks differ. */
    boolean isBetweenForks() {
        return forks >= 2;
    }

    /** Adds a spread between forks that is assumed, and so has no uncertainty of its own. */
    Noise plusAssumed(double deviation) {
        double total = forkVariance + deviation * deviation;
        double share = forkVariance / total;
        return total == 0 ? this : new Noise(total, forks, degreesOfFreedom / (share * share));
    }

    double varianceOfScore() {
        return forkVariance / forks;
    }

    private static double halfWidth(Estimate estimate, Scale scale) {
        return (estimate.high() - estimate.low()) / 2 * scale.slopeAt(estimate.value());
    }

    private static SummaryStatistics summary(DoubleStream values) {
        var summary = new SummaryStatistics();
        values.forEach(summary::addValue);
        return summary;
    }
}
