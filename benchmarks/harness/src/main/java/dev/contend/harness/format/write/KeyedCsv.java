package dev.contend.harness.format.write;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.contend.harness.model.ResultKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An RFC 4180 table whose rows begin with what identifies a result and have a column for each of its parameters. */
public final class KeyedCsv {
    private static final List<String> KEY_COLUMNS = List.of("benchmark", "mode", "threads", "cores");
    private static final Pattern FORMULA_START = Pattern.compile("'*+\\s*+[=+@-]");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private final CsvWriter csv;
    private final List<String> params;
    private final int beforeParams;
    private final int width;

    private static final class Quoting implements QuoteStrategy {
        /** Tells a parameter whose value is empty from one that the benchmark does not have. */
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        /** Tells these words from what a spreadsheet makes of {@code true} and {@code false}. */
        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.equals("TRUE") || value.equals("FALSE");
        }
    }

    /** Writes the header, with a column for each parameter of any of the keys. */
    public KeyedCsv(Writer out, List<String> columns, List<ResultKey> keys) throws IOException {
        this(out, columns, keys, List.of());
    }

    /** The same, with more columns after the parameters. */
    public KeyedCsv(Writer out, List<String> columns, List<ResultKey> keys, List<String> lastColumns)
            throws IOException {
        beforeParams = columns.size();
        params = paramNames(keys);
        csv = CsvWriter.builder().quoteStrategy(new Quoting()).build(out);
        var header = new ArrayList<@Nullable Object>(KEY_COLUMNS);
        header.addAll(columns);
        params.forEach(name -> header.add("param." + name));
        header.addAll(lastColumns);
        width = header.size();
        write(header);
    }

    static List<String> paramNames(List<ResultKey> keys) {
        return keys.stream()
                .flatMap(key -> key.params().keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Null leaves a cell blank. Values beyond the last column are dropped. */
    public void row(ResultKey key, @Nullable Object... values) throws IOException {
        var cells = new ArrayList<@Nullable Object>(
                List.of(key.benchmark(), key.mode().shortName()));
        cells.add(key.threads());
        cells.add(key.cores());
        for (Object value : values) {
            cells.add(value);
        }
        int at = KEY_COLUMNS.size() + beforeParams;
        for (String name : params) {
            cells.add(at++, key.params().get(name));
        }
        write(cells.subList(0, width));
    }

    /** Leaves the writer open. */
    public void flush() throws IOException {
        csv.flush();
    }

    private void write(List<@Nullable Object> cells) throws IOException {
        try {
            var row = csv.writeRecord();
            cells.forEach(cell -> row.writeField(cell == null ? null : inert(cell.toString())));
            row.endRecord();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Keeps a spreadsheet from running the text as a formula. */
    private static String inert(String text) {
        return FORMULA_START.matcher(text).lookingAt() && !NUMBER.matcher(text).matches() ? "'" + text : text;
    }
}
