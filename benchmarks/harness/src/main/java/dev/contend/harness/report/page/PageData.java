package dev.contend.harness.report.page;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.format.write.ResultsCsv;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.chart.Chart;
import dev.contend.harness.report.chart.Styles;
import dev.contend.harness.report.text.ComparisonFormat;
import dev.contend.harness.report.text.DisplayNames;
import dev.contend.harness.report.text.Figures;
import dev.contend.harness.report.text.HistoryFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** The blocks of JSON that the page's scripts read. */
final class PageData {
    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private interface Table {
        void write(Writer out) throws IOException;
    }

    private record Contender(String name, Styles.Style style) {}

    private PageData() {}

    /** By name. The index is read at once; the others have a line for each item, which is read on demand. */
    static Map<String, String> of(Report report, List<Chart> charts) {
        Results results = report.results();
        var keys = new KeyIndex(report, charts);
        var styles = Styles.of(results);
        var rows = new ResultRows(results, report.base(), keys, styles);
        var files = new LinkedHashMap<String, String>();
        var changes = new ArrayList<ChangeRows>();
        if (!results.all().isEmpty()) {
            files.put("results.csv", text(out -> ResultsCsv.write(results.all(), out)));
        }
        Comparison comparison = report.comparison();
        if (comparison != null) {
            changes.add(ChangeRows.of(comparison, keys));
            files.put(changes.getLast().file(), text(out -> ComparisonFormat.CSV.write(comparison, out)));
        }
        History history = report.history();
        if (history != null) {
            changes.add(ChangeRows.of(history, keys));
            files.put(changes.getLast().file(), text(out -> HistoryFormat.CSV.write(history, out)));
        }

        var index = new LinkedHashMap<String, Object>();
        index.put("versus", DisplayNames.printable(results.versus()));
        index.put("confidence", Figures.CONFIDENCE);
        index.put("keys", keys.all());
        index.put("workloads", keys.workloads());
        index.put("facets", keys.facets());
        index.put(
                "contenders",
                results.all().stream()
                        .filter(keys.names()::isContender)
                        .map(keys.names()::contender)
                        .distinct()
                        .map(name -> new Contender(name, styles.of(name)))
                        .toList());
        index.put("results", rows.rows());
        index.put("setups", rows.setups());
        index.put("answers", AnswerRows.answers(results, keys));
        index.put("glossaries", report.glossaries());
        index.put("matchups", AnswerRows.matchups(results, keys));
        index.put("changes", changes);
        index.put("charts", ChartEntry.all(charts, keys));
        index.put("files", files.keySet());

        var blocks = new LinkedHashMap<String, String>();
        blocks.put("index", json(index));
        blocks.put("details", lines(rows.details().stream()));
        blocks.put("charts", lines(charts.stream().map(ChartEntry::drawable)));
        blocks.put("files", lines(files.values().stream()));
        return blocks;
    }

    private static String lines(Stream<?> items) {
        return items.map(PageData::json).collect(joining("\n"));
    }

    /** Without a {@code <}, no text can end its script element or start a comment in it. */
    private static String json(Object value) {
        return JSON.writeValueAsString(value).replace("<", "\\u003c");
    }

    private static String text(Table table) {
        var text = new StringWriter();
        try {
            table.write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
