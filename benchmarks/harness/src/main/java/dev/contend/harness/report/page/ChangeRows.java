package dev.contend.harness.report.page;

import static dev.contend.harness.model.input.Spelling.spelling;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.analysis.history.Trend;
import dev.contend.harness.analysis.profile.Explanation;
import dev.contend.harness.analysis.profile.FlameNode;
import dev.contend.harness.report.text.BisectCommandLine;
import dev.contend.harness.report.text.ComparisonWords;
import dev.contend.harness.report.text.DisplayNames;
import dev.contend.harness.report.text.ExplanationWords;
import dev.contend.harness.report.text.Figures;
import dev.contend.harness.report.text.HistoryText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A comparison or a history as the page shows it, in the words of the terminal's table.
 *
 * @param tone a class in the style sheet
 * @param before the heading of a column, as is {@code after}
 * @param file the name of its CSV
 * @param trends whether each row has a chart over time
 */
record ChangeRows(
        String summary,
        String tone,
        List<String> notes,
        String before,
        String after,
        String file,
        boolean trends,
        List<Row> rows) {
    /** @param share the change as a number to sort by */
    record Row(
            int key,
            String name,
            String verdict,
            String tone,
            String when,
            String before,
            String after,
            String unit,
            @Nullable Double share,
            String change,
            String interval,
            String remark,
            List<String> causes,
            @Nullable FlameNode flameGraph) {}

    static ChangeRows of(Comparison comparison, KeyIndex keys) {
        var words = new ComparisonWords(comparison);
        List<Row> rows = comparison.judgements().stream()
                .map(judgement -> new Row(
                        keys.number(judgement.key()),
                        words.name(judgement),
                        ComparisonWords.of(judgement.verdict()),
                        comparison.failsGate(judgement) ? "bad" : tone(judgement.verdict()),
                        "",
                        ComparisonWords.base(judgement),
                        ComparisonWords.candidate(judgement),
                        ComparisonWords.unit(judgement),
                        ResultRows.finite(judgement.change().value()),
                        ComparisonWords.change(judgement),
                        ComparisonWords.interval(judgement),
                        words.remark(judgement),
                        ExplanationWords.lines(comparison, judgement),
                        comparison
                                .explanationOf(judgement)
                                .map(Explanation::flameGraph)
                                .orElse(null)))
                .toList();
        // A pass with open verdicts is no all-clear.
        String tone = !comparison.passed()
                ? "bad"
                : comparison.with(Verdict.INCONCLUSIVE).isEmpty() ? "good" : "warn";
        List<String> notes =
                comparison.notes().stream().map(DisplayNames::printable).toList();
        return new ChangeRows(words.summary(), tone, notes, "Base", "New", "comparison.csv", false, rows);
    }

    static ChangeRows of(History history, KeyIndex keys) {
        var text = new HistoryText(history);
        List<Row> rows = text.rows().stream()
                .map(row -> new Row(
                        keys.number(row.trend().key()),
                        HistoryText.name(row.trend(), keys.names()),
                        HistoryText.verdict(row.change()),
                        row.change().worse() ? "bad" : "good",
                        spelling(row.change().kind()) + " " + HistoryText.range(row.change()),
                        Figures.number(row.change().before(), HistoryText.DIGITS),
                        Figures.number(row.change().after(), HistoryText.DIGITS),
                        DisplayNames.printable(row.trend().unit()),
                        ResultRows.finite(row.change().share().value()),
                        HistoryText.percent(row.change().share().value()),
                        HistoryText.interval(row.change().share()),
                        BisectCommandLine.of(row.trend(), row.change())
                                .map(DisplayNames::printable)
                                .orElse(""),
                        List.of(),
                        null))
                .toList();
        String tone = !history.passed() ? "bad" : history.trends().stream().anyMatch(Trend::judged) ? "good" : "warn";
        return new ChangeRows(
                text.summary(), tone, text.notes().toList(), "Before", "After", "history.csv", true, rows);
    }

    private static String tone(Verdict verdict) {
        return switch (verdict) {
            case IMPROVED -> "good";
            case INCONCLUSIVE, ACCEPTED -> "warn";
            default -> "";
        };
    }
}
