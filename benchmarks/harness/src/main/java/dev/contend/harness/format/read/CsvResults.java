package dev.contend.harness.format.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import dev.contend.harness.model.input.InputException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JMH's CSV and SCSV, and our results table, also as a spreadsheet saves them. */
final class CsvResults {
    private static final Pattern GUARDED_FORMULA = Pattern.compile("'++\\s*+[=+@-]");
    private static final Pattern DOTTED_THOUSANDS = Pattern.compile("-?\\d++(?:\\.\\d{3}){2,}+");

    /** Stands for {@code ""} while parameters are picked, since a blank cell means that there is no such parameter. */
    private static final String EMPTY_VALUE = "\0";

    private final ParsedResults parsed;
    private final ResultTable table = new ResultTable();
    private final BitSet quoted = new BitSet();
    private @Nullable Header header;
    private boolean quotesEverything;
    private boolean padded;

    private CsvResults(ParsedResults parsed) {
        this.parsed = parsed;
    }

    /** The separator of the first line that is a header; null if the text is no CSV. */
    static @Nullable Character separatorOf(String head) {
        for (String line : (Iterable<String>) head.lines()::iterator) {
            // A console's table stays one when its spaces have become tabs.
            if (line.contains("# Benchmark mode") || (line.contains("\tCnt") && line.indexOf('"') < 0)) {
                return null;
            }
            for (char separator : new char[] {',', ';', '\t'}) {
                if (line.indexOf(separator) >= 0 && line.indexOf('|') < 0 && mentionsBenchmark(line)) {
                    var titles = new Header(List.of(line.replace("\"", "").split(String.valueOf(separator))));
                    if (titles.isOfResults() || titles.lacksOnlyMode()) {
                        return separator;
                    }
                }
            }
        }
        return null;
    }

    private static boolean mentionsBenchmark(String text) {
        return text.contains("enchmark") || text.contains("BENCHMARK");
    }

    static void read(Reader text, char separator, String file, ParsedResults parsed) {
        var reader = new CsvResults(parsed);
        var noteQuotes = new FieldModifier() {
            @Override
            public String modify(long line, int index, boolean quoted, String field) {
                reader.quoted.set(index, quoted);
                return field;
            }
        };
        var csv = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .build(CsvRecordHandler.of(handler -> handler.fieldModifier(noteQuotes)), text);
        long line = 0;
        try {
            for (CsvRecord record : csv) {
                line = record.getStartingLineNumber();
                reader.accept(new ArrayList<>(record.getFields()), new FileLocation(file, line));
            }
        } catch (CsvParseException e) {
            String cause = (e.getCause() == null ? e : e.getCause()).getMessage();
            throw new InputException(new FileLocation(file, line + 1).says("this is not valid CSV: " + cause), e);
        }
        reader.endTable();
    }

    private void endTable() {
        table.drain(parsed).forEach(found -> parsed.add(found.result(), found.place()));
        parsed.endTable();
    }

    private void accept(List<String> cells, FileLocation place) {
        if (cells.stream().anyMatch(cell -> cell.length() < 20 && mentionsBenchmark(cell))) {
            var titles = new Header(cells);
            if (titles.lacksOnlyMode()) {
                throw place.refuse("the table has no column 'Mode'. Add one, with thrpt, avgt, sample or ss.");
            }
            if (titles.isOfResults()) {
                endTable();
                header = titles;
                quotesEverything = quoted.get(titles.index(Column.MODE));
                padded = cells.stream().anyMatch(title -> !title.equals(title.strip()));
                return;
            }
        }
        if (header != null) {
            acceptRow(header, cells, place);
        }
    }

    private void acceptRow(Header header, List<String> cells, FileLocation place) {
        boolean ours = header.has(Column.METRIC);
        for (int i = 0; i < cells.size(); i++) {
            String cell = padded ? cells.get(i).strip() : cells.get(i);
            cells.set(i, ours && GUARDED_FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell);
        }
        joinDecimalCommas(header, cells);
        Map<Column, String> picked = header.pick(cells, place);
        if (Header.isNote(picked)) {
            if (cells.stream().anyMatch(cell -> !cell.isBlank())) {
                parsed.warn(place.says("this row has neither mode nor score, and is left out."));
            }
            return;
        }
        if (cells.stream().skip(header.size()).anyMatch(cell -> !cell.isBlank())) {
            throw place.refuse("this row has more cells than the header. Quote the values that hold the separator.");
        }
        if (cells.size() <= header.index(Column.SCORE) && !(ours && cells.size() > header.index(Column.BETTER))) {
            throw place.refuse("this row stops before its score. If the file was cut short, copy it again.");
        }
        String score = picked.getOrDefault(Column.SCORE, "");
        if (DOTTED_THOUSANDS.matcher(score).matches()) {
            throw place.refuse(
                    FileLocation.quote(score) + " looks like a number whose decimal point a spreadsheet took for a"
                            + " thousands separator. Use the original file.");
        }
        for (int i = 0; i < cells.size() && !quotesEverything; i++) {
            if (ours && quoted.get(i) && cells.get(i).isEmpty()) {
                cells.set(i, EMPTY_VALUE);
            } else if (!quoted.get(i)
                    && (cells.get(i).equals("TRUE") || cells.get(i).equals("FALSE"))) {
                // A spreadsheet's spelling. Our own writer quotes these words.
                cells.set(i, cells.get(i).toLowerCase(Locale.ROOT));
            }
        }
        Map<String, String> params = header.params(cells);
        params.replaceAll((_, value) -> value.equals(EMPTY_VALUE) ? "" : value);
        table.add(Row.of(picked, params, place));
    }

    /** Early versions of JMH do not quote a decimal comma, so that its six decimals land in a cell of their own. */
    private static void joinDecimalCommas(Header header, List<String> cells) {
        for (int index : new int[] {header.index(Column.SCORE), header.index(Column.ERROR)}) {
            if (cells.size() > header.size()
                    && index >= 0
                    && header.has(Column.ERROR)
                    && cells.get(index).matches("-?\\d+")
                    && cells.get(index + 1).matches("\\d{6}")) {
                cells.set(index, cells.get(index) + "." + cells.remove(index + 1));
            }
        }
    }
}
