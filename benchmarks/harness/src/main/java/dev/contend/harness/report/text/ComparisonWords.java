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

    public String name(MetricVerdict metricVerdict) {
        return names.of(metricVerdict.key())
                + (metricVerdict.metric().equals(Metric.PRIMARY)
                        ? ""
                        : ": " + DisplayNames.printable(metricVerdict.metric()));
    }

    public static String base(MetricVerdict metricVerdict) {
        return score(metricVerdict.base(), metricVerdict);
    }

    public static String candidate(MetricVerdict metricVerdict) {
        return score(metricVerdict.candidate(), metricVerdict);
    }

    public static String unit(MetricVerdict metricVerdict) {
        return DisplayNames.printable(metricVerdict.unit());
    }

    public static String change(MetricVerdict metricVerdict) {
        return Double.isNaN(metricVerdict.change().value())
                ? ""
                : percent(metricVerdict.change().value());
    }

    public static String interval(MetricVerdict metricVerdict) {
        Estimate change = metricVerdict.change();
        return change.hasInterval() && change.low() < change.high()
                ? "[" + percent(change.low()) + ", " + percent(change.high()) + "]"
                : "";
    }

    public String remark(MetricVerdict metricVerdict) {
        var parts = new StringJoiner("; ");
        MetricVerdict.Outlook outlook = metricVerdict.outlook();
        if (outlook != null) {
            if (Double.isFinite(outlook.detectable())) {
                parts.add("could see "
                        + percent(outlook.detectable() * (metricVerdict.better() == Direction.HIGHER ? -1 : 1)));
            }
            parts.add(
                    (outlook.forks() == null
                                    ? "over " + MetricVerdict.Outlook.MOST_FORKS
                                    : outlook.forks().toString()) + " forks a side would settle it");
        }
        if (metricVerdict.threshold() != comparison.policy().threshold()) {
            parts.add("threshold " + Percentages.describe(metricVerdict.threshold()));
        }
        if (!metricVerdict.remark().isEmpty()) {
            parts.add(DisplayNames.printable(metricVerdict.remark()));
        }
        return parts.toString();
    }

    /** One line with all that a row of the table says. */
    public String sentence(MetricVerdict metricVerdict) {
        String scores = Stream.of(base(metricVerdict), candidate(metricVerdict))
                .filter(score -> !score.isEmpty())
                .collect(joining(" to "));
        return Stream.of(
                        of(metricVerdict.verdict()) + ":",
                        scores,
                        unit(metricVerdict),
                        change(metricVerdict),
                        interval(metricVerdict),
                        remark(metricVerdict))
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
