package dev.contend.harness.report.text;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.format.write.KeyedCsv;
import dev.contend.harness.model.Estimate;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison as a table for programs, with one row for each judgement. */
final class ComparisonCsv {
    private ComparisonCsv() {}

    static void write(Comparison comparison, Writer out) throws IOException {
        var table = new KeyedCsv(
                out,
                List.of("metric", "unit", "base", "new", "change", "low", "high", "verdict"),
                comparison.judgements().stream().map(MetricVerdict::key).toList(),
                List.of("remark"));
        for (MetricVerdict metricVerdict : comparison.judgements()) {
            Estimate change = metricVerdict.change();
            String remark = Stream.concat(
                            Stream.of(metricVerdict.remark()),
                            ExplanationWords.lines(comparison, metricVerdict).stream())
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining("; "));
            table.row(
                    metricVerdict.key(),
                    metricVerdict.metric(),
                    metricVerdict.unit().isEmpty() ? null : metricVerdict.unit(),
                    finite(metricVerdict.base()),
                    finite(metricVerdict.candidate()),
                    finite(change.value()),
                    finite(change.low()),
                    finite(change.high()),
                    ComparisonWords.of(metricVerdict.verdict()),
                    remark.isEmpty() ? null : remark);
        }
        table.flush();
    }

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }
}
