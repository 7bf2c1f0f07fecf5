package dev.contend.harness.analysis.compare;

import dev.contend.harness.analysis.stats.RepeatedLooks;
import dev.contend.harness.analysis.stats.VariancePrior;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.StudentT;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * How far a candidate's score is from its base's, and how sure that is.
 *
 * @param value on {@code scale}
 * @param tested the difference of the forks' means on that scale. JMH's score is an arithmetic mean, which one stray fork moves more
 * @param forkVariance of the difference between one fork of each side
 */
record Difference(
        Scale scale,
        double base,
        double value,
        double tested,
        double standardError,
        double degreesOfFreedom,
        double forkVariance,
        Basis basis) {

    enum Basis {
        /** Forks that ran together, sampled until there was a verdict. */
        PAIRS,
        FORKS,
        /** Too few forks to show their noise, which was assumed. */
        ASSUMPTION
    }
    /**
     * A few forks often agree by luck, and Welch's test then takes a fluke for a change. So their spread is averaged with
     * one imagined fork's worth of this one, as in Smyth's moderated t-test (2004). On published JMH runs that catches
     * more slowdowns at the same rate of false alarms.
     */
    private static final double TYPICAL_FORK_NOISE = 0.05;

    /** The same for the ratio of two forks in lockstep. */
    private static final double TYPICAL_PAIR_NOISE = 0.03;

    /** A count that varies by less than this is taken not to vary between forks either, as with bytes allocated. */
    private static final double STEADY = 1e-3;

    private static final double POWER = 0.8;

    static Difference paired(SummaryStatistics pairs, VariancePrior prior, Metric base, Scale scale) {
        double count = (double) pairs.getN();
        double imagined = CountMetrics.isCount(base) && pairs.getVariance() < STEADY * STEADY ? 0 : TYPICAL_PAIR_NOISE;
        double variance = ((count - 1) * pairs.getVariance() + imagined * imagined + prior.degrees() * prior.variance())
                / (count + prior.degrees());
        return new Difference(
                scale,
                base.estimate().value(),
                pairs.getMean(),
                pairs.getMean(),
                Math.sqrt(variance / count),
                count + prior.degrees(),
                variance,
                Basis.PAIRS);
    }

    static Difference apart(Metric base, Metric candidate, Scale scale, Scale converted, double forkNoise) {
        Noise old = Noise.of(base, scale);
        Noise now = Noise.of(candidate, converted);
        boolean steady = CountMetrics.isCount(base) && isSteady(base, old) && isSteady(candidate, now);
        boolean assumed = !steady && !(old.isBetweenForks() && now.isBetweenForks());
        if (assumed) {
            old = old.isBetweenForks() ? old : old.plusAssumed(forkNoise);
            now = now.isBetweenForks() ? now : now.plusAssumed(forkNoise);
        }

        double variance = old.varianceOfScore() + now.varianceOfScore();
        double degrees = variance == 0
                ? old.degreesOfFreedom() + now.degreesOfFreedom()
                : variance * variance / (uncertainty(old) + uncertainty(now));
        double perFork = 1.0 / old.forks() + 1.0 / now.forks();
        if (!assumed && !steady) {
            variance = (degrees * variance + TYPICAL_FORK_NOISE * TYPICAL_FORK_NOISE * perFork) / (degrees + 1);
            degrees++;
        }
        double baseScore = base.estimate().value();
        return new Difference(
                scale,
                baseScore,
                converted.of(candidate.estimate().value()) - scale.of(baseScore),
                centre(candidate, converted) - centre(base, scale),
                Math.sqrt(variance),
                degrees,
                assumed ? old.forkVariance() + now.forkVariance() : 2 * variance / perFork,
                assumed ? Basis.ASSUMPTION : Basis.FORKS);
    }

    private static double centre(Metric metric, Scale scale) {
        // A secondary metric's score may be a sum over its iterations, where its forks hold means.
        return metric.forks().size() < 2 || !metric.name().equals(Metric.PRIMARY)
                ? scale.of(metric.estimate().value())
                : metric.forks().stream()
                        .mapToDouble(fork -> scale.of(fork.score()))
                        .average()
                        .orElseThrow();
    }

    private static boolean isSteady(Metric metric, Noise noise) {
        return CountMetrics.hasRepeats(metric) && noise.forkVariance() < STEADY * STEADY;
    }

    /** One side's term in Welch and Satterthwaite's degrees of freedom. */
    private static double uncertainty(Noise noise) {
        return noise.varianceOfScore() * noise.varianceOfScore() / noise.degreesOfFreedom();
    }

    /** As a share of the base, with its interval. */
    Estimate change() {
        Estimate interval = Estimate.around(value, standardError, degreesOfFreedom);
        return new Estimate(
                scale.asChange(value, base),
                scale.asChange(interval.low(), base),
                scale.asChange(interval.high(), base));
    }

    /** The one-sided p-value for a rise ({@code sign} 1) or a fall (-1). */
    double chanceOf(int sign) {
        return looks() * (tested * value <= 0 ? 0.5 : StudentT.tail(sign * tested / standardError, degreesOfFreedom));
    }

    private double looks() {
        return basis == Basis.PAIRS ? RepeatedLooks.COST : 1;
    }

    boolean isBeyond(double threshold) {
        return Math.abs(scale.asChange(value, base)) > threshold;
    }

    boolean isWithin(double threshold) {
        Estimate change = change();
        return change.low() >= -threshold && change.high() <= threshold;
    }

    /** {@code level} is what one test must reach after the correction for the whole suite; {@code worse} a sign. */
    MetricVerdict.Outlook outlook(double threshold, double level, int worse) {
        double visible =
                (StudentT.quantile(1 - level / looks(), degreesOfFreedom) + StudentT.quantile(POWER, degreesOfFreedom))
                        * standardError;
        double detectable = Math.max(threshold, Math.abs(scale.asChange(worse * visible, base)));
        int least = Math.max(2, (int) Math.round(forkVariance / (standardError * standardError)) + 1);
        for (int forks = least; forks <= MetricVerdict.Outlook.MOST_FORKS; forks += Math.max(1, forks / 8)) {
            var then = new Difference(
                    scale,
                    base,
                    value,
                    value,
                    Math.sqrt(forkVariance / forks),
                    basis == Basis.PAIRS ? forks : 2.0 * forks - 2,
                    forkVariance,
                    basis);
            if (isBeyond(threshold) ? then.chanceOf(value > 0 ? 1 : -1) <= level : then.isWithin(threshold)) {
                return new MetricVerdict.Outlook(detectable, forks);
            }
        }
        return new MetricVerdict.Outlook(detectable, null);
    }
}
