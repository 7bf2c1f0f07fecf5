package dev.contend.harness.format.read;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** JMH's text, its console logs and Markdown tables, among whatever other text there is. */
final class TextResults {
    private final Lines lines;
    private final ParsedResults parsed;
    private final ConsoleLog log;
    private final ResultTable table = new ResultTable();
    private JmhTableLayout layout = JmhTableLayout.HEADLESS;
    private @Nullable Header markdown;

    private TextResults(Lines lines, ParsedResults parsed) {
        this.lines = lines;
        this.parsed = parsed;
        this.log = new ConsoleLog(lines, parsed);
    }

    static void read(Reader text, String file, ParsedResults parsed) throws IOException {
        var lines = new Lines(text);
        var reader = new TextResults(lines, parsed);
        for (String line = lines.next(); line != null; line = lines.next()) {
            reader.accept(line, new FileLocation(file, lines.number()));
        }
        reader.endTable();
        reader.log.conclude(reader.table.drain(parsed));
    }

    private void endTable() {
        if (!table.isEmpty()) {
            log.conclude(table.drain(parsed));
        }
    }

    private void accept(String line, FileLocation place) {
        if (line.contains("# Benchmark")) {
            // The table above sums up the run before, and this line begins another.
            endTable();
        }
        if (log.accept(line, place)) {
            return;
        }
        if (line.indexOf('|') >= 0 && acceptMarkdown(line, place)) {
            return;
        }
        markdown = null;
        JmhTableLayout next = JmhTableLayout.of(line, lines);
        if (next != null) {
            endTable();
            layout = next;
        } else {
            add(layout.row(line, place, parsed));
        }
    }

    private void add(@Nullable Row row) {
        if (row != null) {
            table.add(row);
        }
    }

    private boolean acceptMarkdown(String line, FileLocation place) {
        if (line.contains("enchmark") || line.contains("BENCHMARK")) {
            var header = new Header(MarkdownRows.cells(line));
            if (header.isOfResults()) {
                endTable();
                markdown = header;
                return true;
            }
            if (header.lacksOnlyMode()) {
                parsed.warn(place.says("this table is left out: it has no column 'Mode'."));
                markdown = null;
            }
        }
        if (markdown != null) {
            add(MarkdownRows.row(markdown, line, place));
        }
        return markdown != null;
    }
}
