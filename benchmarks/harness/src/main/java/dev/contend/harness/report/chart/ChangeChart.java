package dev.contend.harness.report.chart;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.report.chart.Styles.Style;
import dev.contend.harness.report.text.ComparisonWords;
import dev.contend.harness.report.text.Figures;
import java.util.List;

/** A comparison's changes with their intervals against the threshold, in its order: the worst first. */
final class ChangeChart {
    static final Style WORSE = new Style("#D55E00", "#E8701A", "triangle", "solid");
    static final Style BETTER = new Style("#0072B2", "#3A8AE0", "rect", "solid");

    private static final Style UNSURE = new Style("#E69F00", "#E6AC30", "diamond", "solid");

    /** In percent. One change of thousands would shrink the threshold and all the others to nothing. */
    private static final double WIDEST_CHANGE = 300;

    private ChangeChart() {}

    static List<Chart> of(Comparison comparison) {
        var words = new ComparisonWords(comparison);
        List<MetricVerdict> measured = comparison.judgements().stream()
                .filter(each -> !Double.isNaN(each.change().value()))
                .toList();
        int unmeasured = comparison.judgements().size() - measured.size();
        return new Heading("changes", Chart.Kind.CHANGES, "Changes from the base, worst first")
                .deal(measured, ScoreChart.MOST_ROWS, (part, rows) -> describe(part, rows, words, unmeasured));
    }

    private static Chart describe(Heading heading, List<MetricVerdict> rows, ComparisonWords words, int unmeasured) {
        var across = ChartAxes.of("value", "change in the time or cost of an operation, lower is better")
                .put("labels", "percent")
                .put("limit", WIDEST_CHANGE);
        var builder =
                new ChartBuilder(across, ChartAxes.categories(rows.stream().map(words::name)));
        var dots = builder.add("scatter", "").putArray("data");
        List<ResultKey> shown = rows.stream().map(MetricVerdict::key).distinct().toList();
        for (MetricVerdict row : rows) {
            Estimate change = row.change();
            int index = dots.size();
            var dot = ChartBuilder.paint(dots.addObject(), style(row.verdict()))
                    .put("result", shown.indexOf(row.key()))
                    .put("band", ChartBuilder.round(100 * row.threshold()))
                    .put("text", ComparisonWords.change(row) + " " + ComparisonWords.of(row.verdict()))
                    .put("tip", words.sentence(row));
            double low = cost(change.low(), row.better());
            double high = cost(change.high(), row.better());
            ChartBuilder.addInterval(
                    dot.putArray("value")
                            .add(ChartBuilder.round(cost(change.value(), row.better())))
                            .add(index),
                    new Estimate(0, Math.min(low, high), Math.max(low, high)));
        }
        builder.add("scatter", "within the threshold").put("role", "shade");
        builder.say("Bars are " + Figures.CONFIDENCE + " intervals.");
        builder.say(
                rows.stream().anyMatch(row -> row.better() == Direction.HIGHER)
                        ? "A throughput is drawn as the time that it implies, so half the throughput stands at +100%."
                        : "");
        builder.say(unmeasured == 0 ? "" : "Results without a score on both sides are not drawn: " + unmeasured + ".");
        return builder.finish(heading, shown.stream());
    }

    /** In percent, so that a slowdown has one size in every mode. */
    private static double cost(double change, Direction better) {
        return 100 * (better == Direction.HIGHER ? 1 / Math.max(1 + change, 0) - 1 : change);
    }

    private static Style style(Verdict verdict) {
        return switch (verdict) {
            case REGRESSED, FAILED -> WORSE;
            case IMPROVED -> BETTER;
            case INCONCLUSIVE, UNMEASURED, ACCEPTED -> UNSURE;
            case UNCHANGED, UNAFFECTED, ADDED, REMOVED -> Styles.PLAIN;
        };
    }
}
