package dev.contend.harness.format.read;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The layout of the table that JMH prints, whose columns are aligned to the right with spaces. */
final class JmhTableLayout {
    /** For rows that were copied without their header. */
    static final JmhTableLayout HEADLESS = new JmhTableLayout(List.of(), List.of("Cnt"), -1);

    private static final Pattern WORD = Pattern.compile("\\S++");
    private static final Pattern MODE = Pattern.compile("(?<=\\s)(thrpt|avgt|sample|ss),?(?=\\s)");
    private static final Pattern TITLES = Pattern.compile(
            "(?i)(?<=\\s)Mode((?:\\s++(?:Thr|Threads|Cnt|Count|Samples|Sec)){0,3})\\s++(?:Score|Mean)\\b");
    private static final Pattern THOUSANDS_SPACE = Pattern.compile("(?<=\\s\\d{1,3}) (?=\\d{3}(?!\\d))");
    private static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*+[.:]\\S++");

    private final List<MatchResult> params;
    private final List<String> counts;
    private final int modeEnd;

    private JmhTableLayout(List<MatchResult> params, List<String> counts, int modeEnd) {
        this.params = params;
        this.counts = counts;
        this.modeEnd = modeEnd;
    }

    /** Null unless the line is a header. */
    static @Nullable JmhTableLayout of(String line, Lines lines) {
        int start = line.indexOf("Benchmark");
        if (start < 0) {
            return null;
        }
        String header = line.substring(start);
        var titles = TITLES.matcher(header);
        if (!titles.find()) {
            return null;
        }
        lines.learn(line.substring(0, start));
        return new JmhTableLayout(
                WORD.matcher(header.substring(0, titles.start()))
                        .results()
                        .skip(1)
                        .toList(),
                words(titles.group(1)),
                titles.start() + "Mode".length());
    }

    private static List<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }

    /** Null unless the line is a row. One that only looks like it gets a warning. */
    @Nullable
    Row row(String line, FileLocation place, ParsedResults parsed) {
        List<MatchResult> modes = MODE.matcher(line).results().toList();
        for (MatchResult mode : modes.reversed()) {
            PrintedScore measure = measure(line.substring(mode.end()));
            if (measure != null && isOfJmh(measure)) {
                return row(line, mode, measure, place, parsed);
            }
        }
        if (!modes.isEmpty() && NAME.matcher(line).lookingAt()) {
            parsed.cutShort(place.says("this row is cut short or garbled, and is left out."));
        }
        return null;
    }

    /** People put spaces between thousands. Where those are plainly narrower than the columns' gaps, they are no gaps. */
    private @Nullable PrintedScore measure(String text) {
        PrintedScore joined = PrintedScore.parse(THOUSANDS_SPACE.matcher(text).replaceAll(""), counts.size());
        return joined != null && joined.counts().size() == counts.size()
                ? joined
                : PrintedScore.parse(text, counts.size());
    }

    /** Prose, too, may have "sample 5 times". */
    private static boolean isOfJmh(PrintedScore measure) {
        return measure.unit().contains("/")
                || !measure.score().chars().allMatch(Character::isDigit)
                || !measure.counts().isEmpty();
    }

    private @Nullable Row row(
            String line, MatchResult mode, PrintedScore measure, FileLocation place, ParsedResults parsed) {
        String before = line.substring(0, mode.start()).stripTrailing();
        List<String> words = words(before);
        if (modeEnd < 0 && words.size() != 1) {
            parsed.warn(place.says("this row is left out: there is no header above it to name its parameters."));
            return null;
        }
        var cells = new EnumMap<Column, String>(Column.class);
        cells.put(Column.BENCHMARK, params.isEmpty() ? before : words.getFirst());
        cells.put(Column.MODE, mode.group(1));
        cells.put(Column.SCORE, measure.score());
        cells.put(Column.ERROR, measure.error());
        cells.put(Column.UNIT, measure.unit());
        for (int i = 0; i < measure.counts().size(); i++) {
            Column column = Column.titled(counts.get(i));
            if (column != null) {
                cells.put(column, measure.counts().get(i));
            }
        }
        return Row.of(
                cells,
                params.isEmpty() ? Map.of() : params(line, words.getFirst().length(), mode, place),
                place);
    }

    private Map<String, String> params(String line, int nameEnd, MatchResult mode, FileLocation place) {
        String all = line.substring(nameEnd, mode.start()).strip();
        List<String> values = mode.end() == modeEnd ? aligned(line, nameEnd, mode.start()) : List.of();
        if (values.isEmpty()) {
            values = params.size() == 1 ? List.of(all) : words(all);
        }
        if (values.size() != params.size()) {
            values = List.of(all.split("\\s{2,}|\\t"));
        }
        if (values.size() != params.size()) {
            throw place.refuse("cannot tell which of the " + params.size() + " parameters has which part of "
                    + FileLocation.quote(all) + ". Put two spaces between values, and N/A where there is none.");
        }
        var named = new HashMap<String, String>();
        for (int i = 0; i < values.size(); i++) {
            if (!values.get(i).equals("N/A")) {
                named.put(params.get(i).group().replaceAll("^\\(|\\)$", ""), values.get(i));
            }
        }
        return named;
    }

    /** Values may be empty or hold spaces, so their positions are the best guide. None if they have been disturbed. */
    private List<String> aligned(String line, int nameEnd, int modeStart) {
        var values = new ArrayList<String>();
        int start = nameEnd;
        for (MatchResult param : params) {
            int end = param.end();
            if (end <= start || end >= modeStart || line.charAt(end) != ' ') {
                return List.of();
            }
            values.add(line.substring(start, end).strip());
            start = end;
        }
        return line.substring(start, modeStart).isBlank() ? values : List.of();
    }
}
