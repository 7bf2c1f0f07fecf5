package dev.contend.harness.format.read;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a Markdown table, which people make by hand from JMH's output. */
final class MarkdownRows {
    private static final Pattern BAR = Pattern.compile("(?<!\\\\)\\|");
    private static final Pattern RULE = Pattern.compile("[-:|+=\\s]*+");
    private static final Pattern SIGN = Pattern.compile("^" + PrintedScore.SIGN);

    private MarkdownRows() {}

    static List<String> cells(String line) {
        return split(line).stream()
                .map(cell -> MarkdownCell.plain(cell).replace('\u00A0', ' ').strip())
                .toList();
    }

    private static List<String> split(String line) {
        return Arrays.stream(BAR.split(line.startsWith("|") ? line.substring(1) : line))
                .map(String::strip)
                .toList();
    }

    /** Null for the rule under the header, and for a heading or note. */
    static @Nullable Row row(Header header, String line, FileLocation place) {
        if (RULE.matcher(line).matches()) {
            return null;
        }
        List<String> cells = cells(line);
        Map<Column, String> picked = header.pick(cells, place);
        if (Header.isNote(picked)) {
            return null;
        }
        picked.computeIfPresent(
                Column.ERROR, (_, error) -> SIGN.matcher(error).replaceFirst("").strip());
        if (header.has(Column.METRIC)) {
            // Our own table, in which a parameter's cell is blank only if there is no such parameter.
            Map<String, String> params = header.params(split(line));
            params.replaceAll((_, cell) -> MarkdownCell.plain(cell));
            return Row.of(picked, params, place);
        }
        realign(header, cells, picked);
        Map<String, String> params = header.params(cells);
        params.values().removeIf("N/A"::equals);
        return Row.of(picked, params, place);
    }

    /** The sign, the error and the unit are often a cell away from their titles. */
    private static void realign(Header header, List<String> cells, Map<Column, String> picked) {
        int score = header.index(Column.SCORE);
        int last = Math.max(score, Math.max(header.index(Column.ERROR), header.index(Column.UNIT)));
        if (score >= cells.size() || last - score > 3) {
            return;
        }
        int end =
                last == header.size() - 1 || !header.has(Column.UNIT) ? cells.size() : Math.min(cells.size(), last + 1);
        String unit = picked.getOrDefault(Column.UNIT, "");
        PrintedScore measure = PrintedScore.parse(String.join("  ", cells.subList(score, end)) + "  " + unit, 0);
        if (measure != null && (measure.unit().equals(unit) || !unit.contains("/"))) {
            picked.put(Column.SCORE, measure.score());
            picked.put(Column.ERROR, measure.error());
            picked.put(Column.UNIT, measure.unit());
        }
    }
}
