package dev.contend.harness.analysis.compare;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.analysis.stats.VariancePrior;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Units;
import dev.contend.harness.model.input.InputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One metric that both sides have, and the verdict on it. */
final class MetricPair {
    /** Worse than this, a result that is still open when the time is up does not pass. */
    private static final double MUCH_WORSE = 0.25;

    /** The same for the better end of the interval, where the two sides were measured apart. */
    private static final double SURELY_WORSE = 0.15;

    private final ResultKey key;
    private final Metric base;
    private final Metric candidate;
    private final double toBaseUnit;
    private final double threshold;
    private final Evidence evidence;
    private Difference difference;
    private final boolean cold;

    private final List<String> warnings;

    /** {@code results} are those that the two metrics belong to. */
    MetricPair(ResultKey key, Metric base, Metric candidate, List<Result> results, Policy policy) {
        cold = results.stream().anyMatch(Result::isCold);

        warnings = results.stream()
                .flatMap(result -> result.warnings().stream())
                .distinct()
                .toList();
        this.key = key;
        this.base = base;
        this.candidate = candidate;
        toBaseUnit = Units.factor(candidate.unit(), base.unit())
                .orElseThrow(() -> new InputException(
                        key.describe() + ": " + base.name() + " is in " + base.unit() + " in the base and in "
                                + candidate.unit() + " now, which cannot be converted. Leave it out with 'ignore'."));
        threshold = policy.thresholdFor(key);
        evidence = new Evidence(base, candidate, toBaseUnit, policy.forkNoise());
        difference = evidence.difference();
    }

    /** Lets each score that was measured in pairs learn the usual noise of a pair from all the others. */
    static void shareNoise(List<MetricPair> all) {
        var spreads = new LinkedHashMap<MetricPair, VariancePrior.Spread>();
        all.forEach(pair -> pair.evidence.spread().ifPresent(spread -> spreads.put(pair, spread)));
        for (MetricPair pair : all) {
            if (pair.evidence.isPaired() && pair.base.name().equals(Metric.PRIMARY)) {
                pair.evidence.borrow(VariancePrior.of(spreads.entrySet().stream()
                        .filter(other -> !other.getKey().equals(pair))
                        .map(Map.Entry::getValue)
                        .toList()));
                pair.difference = pair.evidence.difference();
            }
        }
    }

    /** Whether it takes a statistical test, which costs the others some of the suite's allowance of false alarms. */
    boolean needsTest() {
        return !isExact() && !CountMetrics.differByLessThanAByte(base, candidate);
    }

    boolean assumesNoise() {
        return needsTest() && difference.basis() == Difference.Basis.ASSUMPTION;
    }

    double chanceIfWorse() {
        return evidence.chanceOf(worseSign());
    }

    double chanceIfBetter() {
        return evidence.chanceOf(-worseSign());
    }

    MetricVerdict judgeUntested() {
        double change = difference.change().value();
        if (!isExact()) {
            return judgement(Estimate.withoutInterval(change), Verdict.UNCHANGED, null, "differs by less than a byte");
        }
        // Not by zero: a source that prints fewer digits, or sums in another order, has the same count.
        Verdict verdict = Math.abs(difference.value()) < 1e-9 ? Verdict.UNCHANGED : direction();
        return judgement(
                new Estimate(change, change, change), verdict, null, "a count that does not vary, compared exactly");
    }

    /** {@code level} is the p-value that would have made it significant whatever the other tests showed. */
    MetricVerdict judge(boolean significant, double level) {
        Estimate change = difference.change();
        boolean unsound = warnings.contains(Result.DISTURBED);
        if (significant && difference.isBeyond(threshold) && !unsound && !mayBeRounding()) {
            return judgement(
                    change,
                    direction(),
                    null,
                    change.low() < -threshold && change.high() > threshold
                            ? "the forks differ widely, and the first or the closest of them decide"
                            : "");
        }
        unsound |= warnings.contains(Result.OUT_OF_TIME);
        if (difference.isWithin(threshold) && !unsound && !warnings.contains(Result.ROUNDED)) {
            return judgement(change, Verdict.UNCHANGED, null, "");
        }
        boolean suspect = looksMuchWorse(change) && !mayBeRounding();
        return judgement(
                change,
                unsound || suspect ? Verdict.UNMEASURED : Verdict.INCONCLUSIVE,
                difference.outlook(threshold, level, worseSign()),
                suspect && !unsound
                        ? "looks much worse, and had too few " + (evidence.isPaired() ? "pairs" : "forks")
                                + " to be sure"
                        : "");
    }

    private boolean looksMuchWorse(Estimate change) {
        double least = worseSign() > 0 ? change.low() : -change.high();
        if (!evidence.isPaired()) {
            // More forks are dear here, and among many results some intervals miss.
            return least > Math.max(SURELY_WORSE, 2 * threshold);
        }
        return least > threshold
                || worseSign() * Math.log1p(change.value()) > Math.log1p(Math.max(MUCH_WORSE, 2 * threshold));
    }

    /** The interval of a rounded score is all that it could have been. */
    private boolean mayBeRounding() {
        Estimate old = base.estimate();
        Estimate now = candidate.estimate();
        // An estimate without an interval is a point.
        double gap = Math.max(
                bound(old.low(), old) / (toBaseUnit * bound(now.high(), now)),
                toBaseUnit * bound(now.low(), now) / bound(old.high(), old));
        return warnings.contains(Result.ROUNDED) && gap <= 1 + threshold;
    }

    private static double bound(double bound, Estimate of) {
        return of.hasInterval() ? bound : of.value();
    }

    private boolean isExact() {
        return CountMetrics.isConstant(base)
                && CountMetrics.isConstant(candidate)
                && !(difference.value() != 0 && CountMetrics.differByLessThanAByte(base, candidate));
    }

    private Verdict direction() {
        return difference.value() * worseSign() > 0 ? Verdict.REGRESSED : Verdict.IMPROVED;
    }

    /** Whoever gates on a metric with no direction, such as a count of collections, wants fewer. */
    private int worseSign() {
        return base.better() == Direction.HIGHER ? -1 : 1;
    }

    private MetricVerdict judgement(
            Estimate change, Verdict verdict, MetricVerdict.@Nullable Outlook outlook, String remark) {
        // Cold code spends its time elsewhere, and allocates what the compiler would later remove. A count of messages
        // is what it is.
        boolean unproven = verdict == Verdict.UNCHANGED
                && cold
                && !(isExact() && !base.unit().equals("B/op"));
        return new MetricVerdict(
                key,
                base.name(),
                base.unit(),
                worseSign() < 0 ? Direction.HIGHER : Direction.LOWER,
                base.estimate().value(),
                candidate.estimate().value() * toBaseUnit,
                change,
                threshold,
                unproven ? Verdict.INCONCLUSIVE : verdict,
                outlook,
                Stream.concat(Stream.of(remark), warnings.stream())
                        .filter(part -> !part.isEmpty())
                        .collect(joining("; ")));
    }
}
