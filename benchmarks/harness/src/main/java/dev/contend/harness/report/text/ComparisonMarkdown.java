package dev.contend.harness.report.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.format.write.MarkdownText;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison for a pull request. What fails the gate comes first, and the rest is folded away. */
public final class ComparisonMarkdown {
    private ComparisonMarkdown() {}

    static String render(Comparison comparison) {
        return render(comparison, comparison.judgements().size());
    }

    /** Leaves out the least important rows until it fits in so many bytes; empty if not even the outcome does. */
    public static String renderWithin(Comparison comparison, long bytes) {
        for (int rows = comparison.judgements().size(); ; rows = rows * 3 / 4) {
            String text = render(comparison, rows);
            if (text.getBytes(UTF_8).length <= bytes) {
                return text;
            }
            if (rows == 0) {
                return "";
            }
        }
    }

    private static String render(Comparison comparison, int rows) {
        List<MetricVerdict> shown = comparison.judgements().stream()
                .sorted(Comparator.comparing(metricVerdict -> !comparison.failsGate(metricVerdict)))
                .limit(rows)
                .toList();
        var words = new ComparisonWords(comparison);
        var text = new StringBuilder("### Benchmarks: " + words.summary() + "\n\n");
        List<MetricVerdict> failed =
                shown.stream().filter(comparison::failsGate).toList();
        if (!failed.isEmpty()) {
            text.append(table(failed, comparison, words)).append('\n');
        }
        for (MetricVerdict metricVerdict : failed) {
            List<String> why = ExplanationWords.lines(comparison, metricVerdict);
            if (!why.isEmpty()) {
                text.append("Why " + MarkdownText.escape(words.name(metricVerdict)) + " regressed:\n\n");
                why.forEach(line -> text.append("1. " + MarkdownText.escape(line) + "\n"));
                text.append('\n');
            }
        }
        shown.stream()
                .filter(metricVerdict -> !comparison.failsGate(metricVerdict))
                .collect(Collectors.groupingBy(MetricVerdict::verdict, TreeMap::new, Collectors.toList()))
                .forEach((verdict, alike) -> text.append("<details><summary>" + alike.size() + " "
                        + ComparisonWords.of(verdict) + "</summary>\n\n" + table(alike, comparison, words)
                        + "\n</details>\n\n"));
        if (rows < comparison.judgements().size()) {
            text.append("- " + (comparison.judgements().size() - rows) + " more rows are left out for lack of room.\n");
        }
        comparison
                .notes()
                .forEach(note -> text.append("- ")
                        .append(MarkdownText.escape(DisplayNames.printable(note)))
                        .append('\n'));
        return text.toString();
    }

    private static String table(List<MetricVerdict> judgements, Comparison comparison, ComparisonWords words) {
        var text = new StringBuilder(
                "| Verdict | Benchmark | Base | New | Unit | Change | " + Figures.CONFIDENCE + " interval | |\n");
        text.append("|---|---|--:|--:|---|--:|---|---|\n");
        for (MetricVerdict metricVerdict : judgements) {
            String verdict = ComparisonWords.of(metricVerdict.verdict());
            text.append(Stream.of(
                            comparison.failsGate(metricVerdict) ? "**" + verdict + "**" : verdict,
                            MarkdownText.escape(words.name(metricVerdict)),
                            ComparisonWords.base(metricVerdict),
                            ComparisonWords.candidate(metricVerdict),
                            MarkdownText.escape(ComparisonWords.unit(metricVerdict)),
                            ComparisonWords.change(metricVerdict),
                            ComparisonWords.interval(metricVerdict),
                            MarkdownText.escape(words.remark(metricVerdict)))
                    .collect(joining(" | ", "| ", " |\n")));
        }
        return text.toString();
    }
}
