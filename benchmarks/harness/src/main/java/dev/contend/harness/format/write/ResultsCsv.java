package dev.contend.harness.format.write;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The results table: RFC 4180, with one row for each result and metric. */
public final class ResultsCsv {
    private static final List<String> COLUMNS = List.of("metric", "unit", "better", "score", "low", "high", "forks");

    private ResultsCsv() {}

    /** Writes and flushes the table, and leaves {@code out} open. */
    public static void write(List<Result> results, Writer out) throws IOException {
        boolean prior = results.stream()
                .flatMap(result -> result.metrics().stream())
                .anyMatch(metric -> metric.priorDegrees() > 0);
        var csv = new KeyedCsv(
                out, COLUMNS, results.stream().map(Result::key).toList(), prior ? List.of("prior") : List.of());
        for (var result : results) {
            ResultKey key = result.key();
            if (result.metrics().isEmpty()) {
                csv.row(key, Metric.PRIMARY, null, word(key.mode().better()), null, null, null, null, null);
            }
            for (Metric metric : result.metrics()) {
                writeRow(csv, key, metric);
            }
        }
        csv.flush();
    }

    private static void writeRow(KeyedCsv csv, ResultKey key, Metric metric) throws IOException {
        Estimate estimate = metric.estimate();
        csv.row(
                key,
                metric.name().replaceFirst("^·", ""),
                metric.unit(),
                word(metric.better()),
                estimate.value(),
                estimate.hasInterval() ? estimate.low() : null,
                estimate.hasInterval() ? estimate.high() : null,
                metric.forkCount() == 0 ? null : metric.forkCount(),
                metric.priorDegrees() == 0 ? null : metric.priorDegrees());
    }

    /** The spelling of a direction in every file format; null for none. */
    static @Nullable String word(Direction better) {
        return better == Direction.NONE ? null : better.name().toLowerCase(Locale.ROOT);
    }
}
