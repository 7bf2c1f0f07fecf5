package dev.contend.harness.analysis.stats;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.StudentT;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * A measured ratio, kept as its logarithm so that ratios can be combined and tested.
 *
 * @param standardError of the logarithm; NaN where there are too few forks to tell
 */
public record Ratio(double log, double standardError, double degreesOfFreedom) {
    /** The least difference between contenders that matters. */
    public static final double THRESHOLD = 0.05;

    /**
     * The ratio of two metrics in the same unit. Forks are paired if every one shares its heat with one of the other side; otherwise the sides count as independent (Welch), which errs towards a wider interval.
     */
    public static Ratio of(Metric numerator, Metric denominator) {
        if (!hasLogarithms(numerator) || !hasLogarithms(denominator)) {
            return ofSummaries(numerator, denominator);
        }
        Map<String, Double> tops = logsByHeat(numerator);
        Map<String, Double> bottoms = logsByHeat(denominator);
        boolean paired = tops.size() == numerator.forks().size()
                && bottoms.size() == denominator.forks().size()
                && tops.keySet().equals(bottoms.keySet());
        if (paired) {
            bottoms.forEach((heat, log) -> tops.merge(heat, -log, Double::sum));
            return mean(tops.values().stream().mapToDouble(Double::doubleValue));
        }
        return product(List.of(mean(logs(numerator)), mean(logs(denominator).map(log -> -log))));
    }

    /** How many times as fast {@code subject} is as {@code other}, whichever way their metric improves. */
    public static Ratio speedOf(Metric subject, Metric other) {
        return subject.better() == Direction.HIGHER ? of(subject, other) : of(other, subject);
    }

    /** The geometric mean of independent ratios. They are all there is, so their spread is not counted as noise. */
    public static Ratio geometricMean(List<Ratio> ratios) {
        var product = product(ratios);
        return new Ratio(product.log / ratios.size(), product.standardError / ratios.size(), product.degreesOfFreedom);
    }

    /** The ratio on the plain scale, with its interval. */
    public Estimate estimate() {
        if (Double.isNaN(standardError)) {
            return Estimate.withoutInterval(Math.exp(log));
        }
        return (standardError == 0
                        ? new Estimate(log, log, log)
                        : Estimate.around(log, standardError, degreesOfFreedom))
                .exp();
    }

    /** Whether the two are shown to be equal within {@link #THRESHOLD}. */
    public boolean isTie() {
        var estimate = estimate();
        return estimate.low() >= 1 / (1 + THRESHOLD) && estimate.high() <= 1 + THRESHOLD;
    }

    /** Whether the interval shows neither a tie nor a difference. */
    public boolean isUndecided() {
        var estimate = estimate();
        return estimate.low() <= 1 && 1 <= estimate.high() && !isTie();
    }

    /** Whether measuring may stop: it is a tie, or a difference that {@link RepeatedLooks} would not find by chance. */
    public boolean isSettled() {
        return isTie()
                || (!Double.isNaN(standardError)
                        && 2 * RepeatedLooks.COST * StudentT.tail(Math.abs(log) / standardError, degreesOfFreedom)
                                <= 1 - Estimate.CONFIDENCE);
    }

    /** The other is taken to be independent. */
    Ratio times(Ratio other) {
        return product(List.of(this, other));
    }

    /** A table has no forks, but it may have their number and their interval. */
    private static Ratio ofSummaries(Metric numerator, Metric denominator) {
        double top = numerator.estimate().value();
        double bottom = denominator.estimate().value();
        return product(
                List.of(summarised(numerator, top == bottom ? 0 : Math.log(top / bottom)), summarised(denominator, 0)));
    }

    private static Ratio summarised(Metric metric, double log) {
        Estimate estimate = metric.estimate();
        if (metric.forkCount() < 2 || !estimate.hasInterval() || estimate.low() <= 0) {
            return new Ratio(log, Double.NaN, Double.NaN);
        }
        double degrees = metric.degreesOfFreedom();
        double halfWidth = Math.log(estimate.high() / estimate.low()) / 2;
        return new Ratio(log, halfWidth / StudentT.quantile((1 + Estimate.CONFIDENCE) / 2, degrees), degrees);
    }

    /** The product of independent factors, with Welch and Satterthwaite's degrees of freedom. */
    private static Ratio product(List<Ratio> factors) {
        double log = 0;
        double variance = 0;
        double weights = 0;
        for (var factor : factors) {
            double squaredError = factor.standardError * factor.standardError;
            log += factor.log;
            variance += squaredError;
            weights += squaredError * squaredError / factor.degreesOfFreedom;
        }
        return new Ratio(
                log, Math.sqrt(variance), variance == 0 ? Double.POSITIVE_INFINITY : variance * variance / weights);
    }

    private static Ratio mean(DoubleStream logs) {
        var summary = new SummaryStatistics();
        logs.forEach(summary::addValue);
        double error = summary.getN() < 2 ? Double.NaN : Math.sqrt(summary.getVariance() / summary.getN());
        return new Ratio(summary.getMean(), error, summary.getN() - 1.0);
    }

    private static boolean hasLogarithms(Metric metric) {
        return !metric.forks().isEmpty() && logs(metric).allMatch(Double::isFinite);
    }

    private static DoubleStream logs(Metric metric) {
        return metric.forks().stream().mapToDouble(ForkScore::score).map(Math::log);
    }

    private static Map<String, Double> logsByHeat(Metric metric) {
        var logs = new HashMap<String, Double>();
        for (var fork : metric.forks()) {
            if (fork.heat() != null) {
                logs.put(fork.heat(), Math.log(fork.score()));
            }
        }
        return logs;
    }
}
