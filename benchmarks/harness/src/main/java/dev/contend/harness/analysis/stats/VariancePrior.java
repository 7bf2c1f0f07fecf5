package dev.contend.harness.analysis.stats;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * What the results of a run tell about the noise of each: Smyth's empirical Bayes estimate (2004), as in limma. Three
 * forks alone need an interval of 4.3 standard errors, and are often much too close or far apart by luck.
 *
 * @param variance the typical one, of the logarithm of a fork's score
 * @param degrees how many forks' worth that is; fewer the more the results differ in their noise
 */
public record VariancePrior(double variance, int degrees) {
    public static final VariancePrior NONE = new VariancePrior(0, 0);

    /** The contenders of one case meet the same machine, so by themselves they add too little that is new. */
    private static final int LEAST_CASES = 3;

    private static final int LEAST_RESULTS = 8;
    private static final int MOST_DEGREES = 4;

    /**
     * What one result's sample adds.
     *
     * @param logVariance corrected for the bias of so few values
     * @param byChance the variance that this figure has from their being few
     */
    public record Spread(double logVariance, double byChance) {
        /** The sample must vary. */
        public static Spread of(SummaryStatistics sample) {
            double degrees = (double) sample.getN() - 1;
            return new Spread(Math.log(sample.getVariance()) - bias(degrees), Gamma.trigamma(degrees / 2));
        }
    }

    /** Narrows or widens the scores' intervals. Only results of several threads take part, whose noise is of one kind. */
    public static List<Result> moderate(List<Result> results, String versus) {
        List<Result> noisy = results.stream().filter(VariancePrior::takesPart).toList();
        if (noisy.stream().map(each -> each.key().without(versus)).distinct().count() < LEAST_CASES) {
            return results;
        }
        VariancePrior prior = of(noisy.stream()
                .map(each -> Spread.of(logs(each.primary().orElseThrow())))
                .toList());
        return results.stream()
                .map(each -> takesPart(each) && prior.degrees > 0 ? prior.applyTo(each) : each)
                .toList();
    }

    private static boolean takesPart(Result result) {
        return Objects.requireNonNullElse(result.key().threads(), 1) > 1
                && !result.isDisturbed()
                && result.primary()
                        .filter(primary -> logs(primary).getVariance() > 0)
                        .isPresent();
    }

    /** By the moments of the variances' logarithms, less what so few forks add to those by chance. */
    public static VariancePrior of(List<Spread> samples) {
        if (samples.size() < LEAST_RESULTS) {
            return NONE;
        }
        var logVariances = new SummaryStatistics();
        samples.forEach(sample -> logVariances.addValue(sample.logVariance));
        double byChance =
                samples.stream().mapToDouble(Spread::byChance).average().orElseThrow();
        int degrees = MOST_DEGREES;
        while (degrees > 1 && Gamma.trigamma(degrees / 2.0) < logVariances.getVariance() - byChance) {
            degrees--;
        }
        return new VariancePrior(Math.exp(logVariances.getMean() + bias(degrees)), degrees);
    }

    /** The mean logarithm of a sample's variance, less the logarithm of the true one. */
    private static double bias(double degrees) {
        return Gamma.digamma(degrees / 2) - Math.log(degrees / 2);
    }

    private Result applyTo(Result result) {
        Metric primary = result.primary().orElseThrow();
        SummaryStatistics own = logs(primary);
        double forks = (double) own.getN();
        double pooled = ((forks - 1) * own.getVariance() + degrees * variance) / (forks - 1 + degrees);
        Estimate interval = Estimate.around(own.getMean(), Math.sqrt(pooled / forks), forks - 1 + degrees)
                .exp();
        var metrics = new ArrayList<>(result.metrics());
        metrics.set(0, primary.withInterval(interval, degrees));
        return new Result(
                result.key(), metrics, result.latencies(), result.setup(), result.failure(), result.warnings());
    }

    private static SummaryStatistics logs(Metric metric) {
        var logs = new SummaryStatistics();
        metric.forks().forEach(fork -> logs.addValue(Math.log(fork.score())));
        return logs;
    }
}
