package dev.contend.harness.format.read;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The header of a table whose rows come as cells: CSV and Markdown. */
final class Header {
    private static final Pattern PARAM = Pattern.compile("(?is)param(?:\\.|: ?)(.*)|\\((.+)\\)");
    private static final Pattern UNIT_IN_TITLE = Pattern.compile("\\(([^()\\s]++)\\)");

    private final Map<Column, Integer> columns = new EnumMap<>(Column.class);
    private final Map<String, Integer> params = new LinkedHashMap<>();
    private final List<String> titles;
    private @Nullable String repeated;

    Header(List<String> titles) {
        this.titles = titles;
        for (int i = 0; i < titles.size(); i++) {
            String title = titles.get(i).strip();
            var param = PARAM.matcher(title);
            Column column = Column.titled(title);
            Integer earlier = null;
            if (param.matches()) {
                earlier = params.put(param.group(param.group(1) == null ? 2 : 1), i);
            } else if (column != null) {
                earlier = columns.put(column, i);
            }
            if (earlier != null) {
                repeated = title;
            }
        }
        // People leave out the brackets round a parameter, and "Score Error" may be the title of "1.2 ± 0.3".
        if (!columns.containsKey(Column.SCORE)
                && columns.containsKey(Column.ERROR)
                && !titles.get(index(Column.ERROR)).strip().regionMatches(true, 0, "error", 0, 5)) {
            columns.put(Column.SCORE, columns.remove(Column.ERROR));
        }
        for (int i = 0; i < index(Column.MODE) && !has(Column.METRIC); i++) {
            String title = titles.get(i).strip();
            if (!title.isEmpty()
                    && !title.equals("#")
                    && !columns.containsValue(i)
                    && !PARAM.matcher(title).matches()) {
                params.putIfAbsent(title, i);
            }
        }
    }

    boolean isOfResults() {
        return has(Column.BENCHMARK) && has(Column.SCORE) && has(Column.MODE);
    }

    boolean lacksOnlyMode() {
        return has(Column.BENCHMARK) && has(Column.SCORE) && !has(Column.MODE);
    }

    boolean has(Column column) {
        return columns.containsKey(column);
    }

    /** Negative if there is no such column. */
    int index(Column column) {
        return columns.getOrDefault(column, -1);
    }

    int size() {
        return titles.size();
    }

    /** The cells of the known columns. */
    Map<Column, String> pick(List<String> cells, FileLocation place) {
        if (repeated != null) {
            throw place.refuse("the table has two columns " + FileLocation.quote(repeated) + ". Keep one.");
        }
        var picked = new EnumMap<Column, String>(Column.class);
        columns.forEach((column, index) ->
                picked.put(column, index < cells.size() ? cells.get(index).strip() : ""));
        var unit = UNIT_IN_TITLE.matcher(titles.get(index(Column.SCORE)));
        if (!has(Column.UNIT) && unit.find()) {
            picked.put(Column.UNIT, unit.group(1));
        }
        return picked;
    }

    /** The cells of the parameters, except those that are empty. */
    Map<String, String> params(List<String> cells) {
        var values = new HashMap<String, String>();
        params.forEach((name, index) -> {
            if (index < cells.size() && !cells.get(index).isEmpty()) {
                values.put(name, cells.get(index));
            }
        });
        return values;
    }

    /** Whether the row is a heading or a note among the results. */
    static boolean isNote(Map<Column, String> picked) {
        return picked.getOrDefault(Column.MODE, "").isEmpty()
                && picked.getOrDefault(Column.SCORE, "").isEmpty();
    }
}
