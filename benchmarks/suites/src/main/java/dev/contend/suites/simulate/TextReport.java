package dev.contend.suites.simulate;

import dev.contend.network.experiment.Ending;
import dev.contend.network.experiment.Formula;
import dev.contend.network.experiment.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An outcome for a reader. */
final class TextReport {
    private final Outcome outcome;
    private final Run run;
    private final List<String> lines = new ArrayList<>();

    private TextReport(Outcome outcome) {
        this.outcome = outcome;
        run = outcome.run();
    }

    static String of(Outcome outcome) {
        TextReport report = new TextReport(outcome);
        report.setup();
        report.messages();
        report.timings();
        report.findings();
        report.verdict();
        return report.lines.stream().map(Words::printable).collect(Collectors.joining("\n", "", "\n"));
    }

    private void setup() {
        lines.add(outcome.title());
        lines.add("Workload: " + outcome.setup().workload());
        lines.add("Network: " + Words.network(outcome.setup().conditions()));
    }

    private void messages() {
        boolean any = outcome.experiment().completed() > 0;
        List<List<String>> rows = new ArrayList<>();
        Optional<Formula> formula = outcome.experiment().formula();
        rows.add(List.of(
                "Messages",
                "Count",
                any ? "Each " + outcome.experiment().unit() : "",
                formula.isPresent() ? "Formula" : ""));
        run.sent().forEach((type, count) -> rows.add(counted(type, count, "")));
        rows.add(counted("Sent", run.messages(), formula.map(this::formula).orElse("")));
        rows.add(counted("Delivered", run.delivered(), ""));
        if (run.notices() > 0) {
            rows.add(counted("Notices of failure", run.notices(), ""));
        }
        table(rows, 2);
    }

    private List<String> counted(String name, long count, String formula) {
        return List.of(
                name,
                Long.toString(count),
                outcome.each(count).map(TextReport::fixed).orElse(""),
                formula);
    }

    private String formula(Formula formula) {
        Setup setup = outcome.setup();
        String value = Words.number(formula.value());
        String words = !formula.exact()
                ? formula.text() + ": " + value + " in the long run"
                : formula.text().equals(value) ? value : formula.text() + " = " + value;
        // Only the elections' formulas allow for dead nodes.
        boolean upset = !setup.broken().isEmpty()
                || (Family.of(setup.algorithm()) != Family.ELECTION
                        && !setup.conditions().faults().isEmpty());
        return upset ? words + ", if nothing goes wrong" : words;
    }

    private void timings() {
        List<List<String>> rows = new ArrayList<>();
        outcome.timings().forEach((name, timing) -> {
            Map<String, Double> figures = timing.figures();
            if (rows.isEmpty()) {
                rows.add(Stream.concat(Stream.of("Times in T", "Count"), figures.keySet().stream())
                        .toList());
            }
            rows.add(Stream.concat(
                            Stream.of(Words.heading(name), Long.toString(timing.count())),
                            figures.values().stream().map(TextReport::fixed))
                    .toList());
        });
        table(rows, Integer.MAX_VALUE);
    }

    private static String fixed(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    private void findings() {
        table(
                outcome.experiment().findings().entrySet().stream()
                        .map(finding -> List.of(Words.heading(finding.getKey()), Words.finding(finding)))
                        .toList(),
                0);
    }

    private void verdict() {
        lines.add("");
        lines.add("The run ended at " + Words.time(run.time())
                + (run.ending() == Ending.STOPPED ? "" : ": " + run.ending().reason()) + ".");
        Setup setup = outcome.setup();
        lines.add(
                setup.broken().isEmpty()
                        ? "The network keeps to all that " + setup.algorithm().id() + " assumes."
                        : "The network breaks what " + setup.algorithm().id() + " assumes: "
                                + setup.broken().stream().map(Words::assumption).collect(Collectors.joining(", "))
                                + ".");
        long tried = outcome.seedsTried();
        if (outcome.passed()) {
            lines.add(
                    tried <= 1
                            ? "No violation."
                            : "No violation with any of the " + tried + " seeds from " + outcome.seed() + " to "
                                    + (outcome.seed() + tried - 1) + ". The figures are those of the first.");
            return;
        }
        if (tried > 0) {
            lines.add("Seed " + outcome.seed() + " is the first with a violation, of " + tried + " tried.");
        }
        lines.add("");
        run.violations().forEach(violation -> lines.add("VIOLATION " + Words.violation(violation)));
        if (run.violations().size() == Run.MOST_VIOLATIONS) {
            lines.add("Any later violations are left out.");
        }
        lines.add("Replay: " + outcome.replay());
    }

    /** The first column is names, and so many after it are numbers. */
    private void table(List<List<String>> rows, int numbers) {
        if (rows.isEmpty()) {
            return;
        }
        int[] widths = new int[rows.getFirst().size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow());
        lines.add("");
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - cell.length());
                line.append("  ").append(column > 0 && column <= numbers ? padding + cell : cell + padding);
            }
            lines.add(line.toString().stripTrailing());
        }
    }
}
