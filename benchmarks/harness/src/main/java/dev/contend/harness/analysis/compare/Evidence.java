package dev.contend.harness.analysis.compare;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.analysis.stats.VariancePrior;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.StudentT;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * All that two metrics show of a difference, put so that more of the same never weakens it.
 *
 * <p>A t-test alone does not have that property. A second pair of forks replaces an assumed noise by one that two values
 * barely show, and a pair that is far slower than the others raises their variance more than their mean.
 */
final class Evidence {
    /** An earlier look still counts while the pairs since then show at least this share of what it did. */
    private static final double BORNE_OUT = 0.5;

    private final Metric base;
    private final Metric candidate;
    private final Scale scale;
    private final Scale converted;
    private final double forkNoise;

    /** The differences within the pairs of forks that ran together, in their order. */
    private final double[] pairs;

    private VariancePrior prior = VariancePrior.NONE;

    /** {@code toBaseUnit} converts the candidate's values. */
    Evidence(Metric base, Metric candidate, double toBaseUnit, double forkNoise) {
        this.base = base;
        this.candidate = candidate;
        this.forkNoise = forkNoise;
        scale = Scale.suiting(base, candidate, toBaseUnit);
        converted = scale.converting(toBaseUnit);
        var partners = new HashMap<String, Double>();
        for (ForkScore fork : base.forks()) {
            if (fork.heat() != null && fork.heat().startsWith(ForkScore.SHARED_HEAT)) {
                partners.put(fork.heat(), scale.of(fork.score()));
            }
        }
        pairs = candidate.forks().stream()
                .filter(fork -> partners.containsKey(fork.heat()))
                .mapToDouble(fork -> converted.of(fork.score()) - requireNonNull(partners.get(fork.heat())))
                .toArray();
    }

    boolean isPaired() {
        return pairs.length > 0;
    }

    /** How the pairs of a score vary; empty if they do not show it. */
    Optional<VariancePrior.Spread> spread() {
        return Optional.of(firstPairs(pairs.length))
                .filter(sample -> base.name().equals(Metric.PRIMARY) && sample.getVariance() > 0)
                .map(VariancePrior.Spread::of);
    }

    void borrow(VariancePrior fromOthers) {
        prior = fromOthers;
    }

    Difference difference() {
        return pairs.length >= 2
                ? Difference.paired(firstPairs(pairs.length), prior, base, scale)
                : Difference.apart(base, candidate, scale, converted, forkNoise);
    }

    /** The one-sided p-value for a rise ({@code sign} 1) or a fall (-1). The price of every look has been paid. */
    double chanceOf(int sign) {
        double chance = difference().chanceOf(sign);
        for (int look = 1; look < pairs.length; look++) {
            double then = sign * firstPairs(look).getMean();
            if (sign * Arrays.stream(pairs).skip(look).average().orElseThrow() >= BORNE_OUT * then) {
                chance = Math.min(
                        chance,
                        look == 1
                                ? chanceInOneFork(then)
                                : Difference.paired(firstPairs(look), prior, base, scale)
                                        .chanceOf(sign));
            }
        }
        if (pairs.length == 0
                && base.forks().size() > 1
                && candidate.forks().size() > 1
                && base.name().equals(Metric.PRIMARY)) {
            // Where even the closest two forks would fail by themselves, so do all together.
            double gap = candidate.forks().stream()
                            .mapToDouble(fork -> sign * converted.of(fork.score()))
                            .min()
                            .orElseThrow()
                    - base.forks().stream()
                            .mapToDouble(fork -> sign * scale.of(fork.score()))
                            .max()
                            .orElseThrow();
            chance = Math.min(chance, chanceInOneFork(gap));
        }
        return chance;
    }

    private double chanceInOneFork(double difference) {
        double variance =
                2 * forkNoise * forkNoise + varianceWithin(base, scale) + varianceWithin(candidate, converted);
        return forkNoise == 0 ? 1 : StudentT.tail(difference / Math.sqrt(variance), Double.POSITIVE_INFINITY);
    }

    /** Of the first fork's score. A benchmark that switches between regimes is far noisier than what is assumed. */
    private static double varianceWithin(Metric metric, Scale scale) {
        double[] iterations = metric.forks().getFirst().iterations().stream()
                .mapToDouble(value -> value)
                .toArray();
        if (iterations.length < 2) {
            return 0;
        }
        double mean = StatUtils.mean(iterations);
        double error = scale.of(mean + Math.sqrt(StatUtils.variance(iterations) / iterations.length)) - scale.of(mean);
        return Double.isFinite(error) ? error * error : 0;
    }

    private SummaryStatistics firstPairs(int count) {
        var summary = new SummaryStatistics();
        Arrays.stream(pairs).limit(count).forEach(summary::addValue);
        return summary;
    }
}
