package dev.contend.harness.report.text;

import static dev.contend.harness.model.input.Spelling.spelling;

import dev.contend.harness.analysis.history.Change;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.analysis.history.Trend;
import dev.contend.harness.format.write.KeyedCsv;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** A history as a table for programs, with one row for each step or drift. */
final class HistoryCsv {
    private HistoryCsv() {}

    static void write(History history, Writer out) throws IOException {
        var table = new KeyedCsv(
                out,
                List.of("metric", "unit", "kind", "from", "to", "before", "after", "change", "low", "high", "verdict"),
                history.trends().stream().map(Trend::key).toList());
        for (Trend trend : history.trends()) {
            for (Change change : trend.changes()) {
                table.row(
                        trend.key(),
                        trend.metric(),
                        trend.unit(),
                        spelling(change.kind()),
                        change.from().label(),
                        change.to().label(),
                        change.before(),
                        change.after(),
                        change.share().value(),
                        change.share().low(),
                        change.share().high(),
                        HistoryText.verdict(change));
            }
        }
        table.flush();
    }
}
