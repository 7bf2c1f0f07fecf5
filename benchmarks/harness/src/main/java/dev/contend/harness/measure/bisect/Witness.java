package dev.contend.harness.measure.bisect;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.Sensitivity;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.analysis.stats.RepeatedLooks;
import dev.contend.harness.analysis.stats.SequentialTest;
import dev.contend.harness.measure.lockstep.BudgetScheduler;
import dev.contend.harness.measure.lockstep.ForkPair;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.Units;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The result by which a bisection tells good commits from bad ones.
 *
 * @param slowdown between the two ends, as {@link #worsening} measures it
 * @param noise the standard deviation of a pair of forks
 */
public record Witness(ResultKey key, String metric, Direction better, double slowdown, double noise) {
    /** For a metric other than the score, whose noise the ends do not tell. */
    private static final double USUAL_NOISE = 0.03;

    /** Of the regressions between two ends, the one that stands out most from its noise. */
    public static Optional<Witness> among(Comparison ends, Source good, Source bad) {
        Map<ResultKey, Double> noises =
                Sensitivity.of(good, bad).stream().collect(Collectors.toMap(Sensitivity::key, Sensitivity::pairNoise));
        return ends.with(Verdict.REGRESSED).stream()
                .map(each -> new Witness(
                        each.key(),
                        each.metric(),
                        each.better(),
                        worsening(each.base(), each.candidate(), each.better()),
                        each.metric().equals(Metric.PRIMARY)
                                ? noises.getOrDefault(each.key(), USUAL_NOISE)
                                : USUAL_NOISE))
                .max(Comparator.comparingDouble(each -> each.slowdown / each.noise));
    }

    /** The difference over the mean, which is near the logarithm of the ratio but allows a count of zero. */
    public static double worsening(double good, double bad, Direction better) {
        return good == bad
                ? 0
                : (better == Direction.HIGHER ? -2 : 2) * (bad - good) / (Math.abs(good) + Math.abs(bad));
    }

    /** What the steps look for. It is a little less than was seen: a test that stops at its first success overestimates. */
    private double effect() {
        return Math.max(slowdown / 2, slowdown - noise / 2);
    }

    /** The least change of the metric, as a share of the good value, that counts as the slowdown sought. */
    public double threshold() {
        double half = effect() / 2;
        // To a tenth of a percent, since the verdict shows it.
        return Math.ceil(1000 * half / (1 + (better == Direction.HIGHER ? half : -half) / 2)) / 1000;
    }

    /** A step, and what it rests on. */
    public record Finding(Bisection.Step step, String grounds) {}

    /** Measures pairs of a good commit and another until it is clear whether that has the slowdown. */
    public Finding test(ForkPair pair, double errorRate, long seed, TimeLimit deadline)
            throws IOException, InterruptedException {
        var test = new SequentialTest(effect(), noise, errorRate);
        for (int round = 0;
                test.decision().isEmpty()
                        && round < RepeatedLooks.MOST
                        && BudgetScheduler.fits(pair.expected(), deadline);
                round++) {
            List<ForkRecord> forks = pair.run(round + 1, round, seed + round, deadline);
            for (ForkRecord fork : forks) {
                if (fork.failure() != null) {
                    return new Finding(
                            Bisection.Step.UNTESTABLE,
                            "the benchmark " + fork.failure().cause());
                }
            }
            OptionalDouble value = worseningIn(forks.getFirst(), forks.getLast());
            if (value.isEmpty()) {
                return new Finding(Bisection.Step.UNTESTABLE, "it has no " + metric + " to compare");
            }
            if (forks.stream().noneMatch(ForkRecord::ranOutOfTime)) {
                test.add(value.getAsDouble());
            }
        }
        return new Finding(
                test.decision()
                        .map(slower -> slower ? Bisection.Step.BAD : Bisection.Step.GOOD)
                        .orElse(Bisection.Step.UNDECIDED),
                test.size() == 0
                        ? "no time is left"
                        : String.format(
                                Locale.ROOT,
                                "%.1f%% %s in %d pairs",
                                100 * Math.abs(test.mean()),
                                test.mean() > 0 ? "worse" : "better",
                                test.size()));
    }

    private OptionalDouble worseningIn(ForkRecord good, ForkRecord other) {
        return readings(good)
                .flatMapToDouble(old -> readings(other)
                        .flatMapToDouble(now -> Units.factor(now.unit(), old.unit()).stream()
                                .map(factor -> worsening(old.score(), now.score() * factor, better))))
                .findFirst();
    }

    private Stream<ForkRecord.MetricSample> readings(ForkRecord fork) {
        return fork.readings().stream().filter(reading -> reading.name().equals(metric));
    }
}
