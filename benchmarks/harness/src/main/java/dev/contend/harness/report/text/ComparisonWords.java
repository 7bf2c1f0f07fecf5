package dev.contend.harness.report.text;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.input.Percentages;
import java.util.Arrays;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The phrases that all of a comparison's formats for people share. */
public final class ComparisonWords {
    private static final int LEAST_DIGITS = 4;
    private static final int MOST_DIGITS = 15;

    private final Comparison comparison;
    private final DisplayNames names;

    public ComparisonWords(Comparison comparison) {
        this.comparison = comparison;
        names = new DisplayNames(
                comparison.judgements().stream().map(MetricVerdict::key).toList(), Results.DEFAULT_VERSUS);
    }

    public static String of(Verdict verdict) {
        return verdict.name().toLowerCase(Locale.ROOT);
    }

    /** Such as "FAIL: 1 regressed, 19 unchanged (threshold 5%)". */
    public String summary() {
        String counts = Arrays.stream(Verdict.values())
                .filter(verdict -> !comparison.with(verdict).isEmpty())
                .map(verdict -> comparison.with(verdict).size() + " " + of(verdict))
                .collect(joining(", "));
        return comparison.outcome().name().replace('_', ' ') + ": " + counts + " (threshold "
                + Percentages.describe(comparison.policy().threshold())
                + (comparison.policy().strict() ? ", strict)" : ")");
    }

    public String name(MetricVerdict judgement) {
        return names.of(judgement.key())
                + (judgement.metric().equals(Metric.PRIMARY) ? "" : ": " + DisplayNames.printable(judgement.metric()));
    }

    public static String base(MetricVerdict judgement) {
        return score(judgement.base(), judgement);
    }

    public static String candidate(MetricVerdict judgement) {
        return score(judgement.candidate(), judgement);
    }

    public static String unit(MetricVerdict judgement) {
        return DisplayNames.printable(judgement.unit());
    }

    public static String change(MetricVerdict judgement) {
        return Double.isNaN(judgement.change().value())
                ? ""
                : percent(judgement.change().value());
    }

    public static String interval(MetricVerdict judgement) {
        Estimate change = judgement.change();
        return change.hasInterval() && change.low() < change.high()
                ? "[" + percent(change.low()) + ", " + percent(change.high()) + "]"
                : "";
    }

    public String remark(MetricVerdict judgement) {
        var parts = new StringJoiner("; ");
        MetricVerdict.Outlook outlook = judgement.outlook();
        if (outlook != null) {
            if (Double.isFinite(outlook.detectable())) {
                parts.add("could see "
                        + percent(outlook.detectable() * (judgement.better() == Direction.HIGHER ? -1 : 1)));
            }
            parts.add(
                    (outlook.forks() == null
                                    ? "over " + MetricVerdict.Outlook.MOST_FORKS
                                    : outlook.forks().toString()) + " forks a side would settle it");
        }
        if (judgement.threshold() != comparison.policy().threshold()) {
            parts.add("threshold " + Percentages.describe(judgement.threshold()));
        }
        if (!judgement.remark().isEmpty()) {
            parts.add(DisplayNames.printable(judgement.remark()));
        }
        return parts.toString();
    }

    /** One line with all that a row of the table says. */
    public String sentence(MetricVerdict judgement) {
        String scores = Stream.of(base(judgement), candidate(judgement))
                .filter(score -> !score.isEmpty())
                .collect(joining(" to "));
        return Stream.of(
                        of(judgement.verdict()) + ":",
                        scores,
                        unit(judgement),
                        change(judgement),
                        interval(judgement),
                        remark(judgement))
                .filter(part -> !part.isEmpty())
                .collect(joining(" "));
    }

    /** With as many digits as it takes to show a change that has a verdict. */
    private static String score(double value, MetricVerdict of) {
        int digits = LEAST_DIGITS;
        boolean changed = of.verdict() == Verdict.REGRESSED || of.verdict() == Verdict.IMPROVED;
        while (changed
                && digits < MOST_DIGITS
                && Figures.number(of.base(), digits).equals(Figures.number(of.candidate(), digits))) {
            digits++;
        }
        return Double.isNaN(value) ? "" : Figures.number(value, digits);
    }

    private static String percent(double share) {
        if (Double.isInfinite(share)) {
            return share > 0 ? "+inf" : "-inf";
        }
        double percent = 100 * Math.abs(share);
        String size = percent >= 99.95
                ? Figures.number(percent)
                : percent >= 0.1 || percent < 1e-7
                        ? String.format(Locale.ROOT, "%.1f", percent)
                        : Figures.number(percent, 1);
        return (share < 0 ? "-" : "+") + size + "%";
    }
}
