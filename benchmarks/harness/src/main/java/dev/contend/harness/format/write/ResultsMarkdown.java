package dev.contend.harness.format.write;

import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results table for people, as GitHub's Markdown. Columns that would be empty are left out. */
public final class ResultsMarkdown {
    private static final MathContext DIGITS = new MathContext(6);
    private static final List<String> AFTER_PARAMS =
            List.of("Mode", "Threads", "Cores", "Metric", "Score", "Low", "High", "Unit", "Forks", "Prior");
    private static final List<String> NUMERIC = List.of("Threads", "Cores", "Score", "Low", "High", "Forks", "Prior");

    private ResultsMarkdown() {}

    /** Writes and flushes the table, and leaves {@code out} open. */
    public static void write(List<Result> results, Writer out) throws IOException {
        List<String> params =
                KeyedCsv.paramNames(results.stream().map(Result::key).toList());
        var titles = new ArrayList<>(List.of("Benchmark"));
        params.forEach(name -> titles.add("(" + MarkdownText.escape(name) + ")"));
        titles.addAll(AFTER_PARAMS);
        var rows = new ArrayList<List<String>>();
        for (Result result : results) {
            if (result.metrics().isEmpty()) {
                rows.add(row(result.key(), null, params));
            }
            result.metrics().forEach(metric -> rows.add(row(result.key(), metric, params)));
        }
        int[] shown = IntStream.range(0, titles.size())
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .toArray();
        writeRow(titles, shown, out);
        writeRow(
                titles.stream()
                        .map(title -> NUMERIC.contains(title) ? "--:" : "---")
                        .toList(),
                shown,
                out);
        for (List<String> row : rows) {
            writeRow(row, shown, out);
        }
        out.flush();
    }

    private static List<String> row(ResultKey key, @Nullable Metric metric, List<String> params) {
        var cells = new ArrayList<>(List.of(key.benchmark()));

        cells.addAll(List.of(
                key.mode().shortName(), Objects.toString(key.threads(), ""), Objects.toString(key.cores(), "")));
        if (metric == null) {
            cells.addAll(List.of(Metric.PRIMARY, "failed", "", "", "", "", ""));
        } else {
            var estimate = metric.estimate();
            cells.add(metric.name());
            Stream.of(estimate.value(), estimate.low(), estimate.high()).forEach(value -> cells.add(figure(value)));
            cells.add(metric.unit());
            cells.add(metric.forkCount() == 0 ? "" : String.valueOf(metric.forkCount()));
            cells.add(metric.priorDegrees() == 0 ? "" : String.valueOf(metric.priorDegrees()));
        }
        cells.replaceAll(MarkdownText::escape);
        cells.addAll(
                1,
                params.stream()
                        .map(key.params()::get)
                        .map(value -> value == null ? "" : MarkdownText.exact(value))
                        .toList());
        return cells;
    }

    private static void writeRow(List<String> cells, int[] shown, Writer out) throws IOException {
        for (int column : shown) {
            out.write("| " + cells.get(column) + " ");
        }
        out.write("|\n");
    }

    /** Six significant digits; empty for what is no number. */
    static String figure(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString()
                : "";
    }
}
