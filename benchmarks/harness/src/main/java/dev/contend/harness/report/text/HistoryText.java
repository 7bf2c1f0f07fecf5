package dev.contend.harness.report.text;

import static dev.contend.harness.model.input.Spelling.spelling;
import static java.util.stream.Collectors.joining;

import dev.contend.harness.analysis.history.Change;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.analysis.history.Trend;
import dev.contend.harness.format.write.MarkdownText;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.input.Percentages;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** A history for people, with a row for each change. Steady series are only counted. */
public final class HistoryText {
    public static final int DIGITS = 4;

    private final History history;
    private final List<Row> rows = new ArrayList<>();
    private final List<Column> columns;

    public record Row(Trend trend, Change change) {}

    private record Column(String heading, boolean numeric, Function<Row, String> cell) {}

    public HistoryText(History history) {
        this.history = history;
        for (Trend trend : history.trends()) {
            trend.changes().forEach(change -> rows.add(new Row(trend, change)));
            Change overall = trend.overall();
            boolean saysMore = overall != null
                    && (trend.changes().size() != 1
                            || !trend.changes().getFirst().share().equals(overall.share()));
            if (overall != null && saysMore) {
                rows.add(new Row(trend, overall));
            }
        }
        var names = new DisplayNames(history.trends().stream().map(Trend::key).toList(), Results.DEFAULT_VERSUS);
        columns = List.of(
                new Column("verdict", false, row -> verdict(row.change())),
                new Column("kind", false, row -> spelling(row.change().kind())),
                new Column("benchmark", false, row -> name(row.trend(), names)),
                new Column("range", false, row -> range(row.change())),
                new Column("before", true, row -> Figures.number(row.change().before(), DIGITS)),
                new Column("after", true, row -> Figures.number(row.change().after(), DIGITS)),
                new Column(
                        "unit", false, row -> DisplayNames.printable(row.trend().unit())),
                new Column("change", true, row -> percent(row.change().share().value())),
                new Column(
                        Figures.CONFIDENCE + " interval",
                        false,
                        row -> interval(row.change().share())));
    }

    public List<Row> rows() {
        return List.copyOf(rows);
    }

    public static String verdict(Change change) {
        return change.worse() ? "worse" : "better";
    }

    String table() {
        if (rows.isEmpty()) {
            return closing() + "\n";
        }
        var table = new TextTable<>(rows);
        for (Column column : columns) {
            if (column.numeric()) {
                table.right(column.heading(), column.cell());
            } else {
                table.left(column.heading(), column.cell());
            }
        }
        return table.lines().stream().map(line -> line.substring(2)).collect(joining("\n")) + "\n\n" + bisections("  ")
                + closing() + "\n";
    }

    private String bisections(String indent) {
        String commands = rows.stream()
                .flatMap(row -> BisectCommandLine.of(row.trend(), row.change()).stream())
                .distinct()
                .map(command -> indent + DisplayNames.printable(command) + "\n")
                .collect(joining());
        return commands.isEmpty() ? "" : "To find the commit behind each step:\n\n" + commands + "\n";
    }

    String markdown() {
        var text = new StringBuilder("### History: " + summary() + "\n\n");
        if (!rows.isEmpty()) {
            text.append(line(Column::heading)).append(line(column -> column.numeric() ? "--:" : "---"));
            rows.forEach(row ->
                    text.append(line(column -> MarkdownText.escape(column.cell().apply(row)))));
            text.append('\n').append(bisections("    "));
        }
        notes().forEach(note ->
                text.append("- ").append(MarkdownText.escape(note)).append('\n'));
        return text.toString();
    }

    String closing() {
        return notes().collect(joining("\n")) + "\n" + summary();
    }

    private String line(Function<Column, String> cell) {
        return columns.stream().map(cell).collect(joining(" | ", "| ", " |\n"));
    }

    public Stream<String> notes() {
        var runs = history.timeline().runs();
        String order = switch (history.timeline().order()) {
            case COMMIT -> "ordered by commit";
            case TIME -> "ordered by time";
            case GIVEN -> "in the order given";
        };
        String span = runs.size() + (runs.size() == 1 ? " run, " : " runs, ") + order + ", from "
                + runs.getFirst().label() + " to " + runs.getLast().label() + ".";
        return Stream.of(
                        Stream.of(span),
                        history.failing().stream()
                                .map(each -> each.key().describe() + " has failed since "
                                        + each.since().label() + ": " + each.cause() + "."),
                        history.gone().stream()
                                .map(each -> each.key().describe() + " is no longer reported, since "
                                        + each.since().label() + "."),
                        history.notes().stream())
                .flatMap(Function.identity())
                .map(DisplayNames::printable);
    }

    public String summary() {
        List<Trend> judged = history.trends().stream().filter(Trend::judged).toList();
        String failing = history.failing().isEmpty() ? "" : history.failing().size() + " failing, ";
        if (judged.isEmpty()) {
            return failing.isEmpty()
                    ? "No verdict: too few runs"
                    : "FAIL: " + failing + "and too few runs to judge the rest";
        }
        return (history.passed() ? "PASS: " : "FAIL: ") + failing
                + judged.stream().filter(trend -> !trend.changes().isEmpty()).count() + " of " + judged.size()
                + " series changed, " + judged.stream().filter(Trend::endsWorse).count() + " ended worse (threshold "
                + Percentages.describe(history.threshold()) + ")";
    }

    public static String name(Trend trend, DisplayNames names) {
        return names.of(trend.key())
                + (trend.metric().equals(Metric.PRIMARY) ? "" : ": " + DisplayNames.printable(trend.metric()));
    }

    public static String range(Change change) {
        return DisplayNames.printable(change.from().label() + ".." + change.to().label());
    }

    public static String interval(Estimate share) {
        return "[" + percent(share.low()) + ", " + percent(share.high()) + "]";
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, "%+.1f%%", 100 * share);
    }
}
