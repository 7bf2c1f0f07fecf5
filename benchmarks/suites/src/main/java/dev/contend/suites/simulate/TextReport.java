package dev.contend.suites.simulate;

import dev.contend.harness.report.TextTable;
import dev.contend.network.experiment.Ending;
import dev.contend.network.experiment.Formula;
import dev.contend.network.experiment.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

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

    private record Count(String name, long messages, String formula) {}

    private void messages() {
        List<Count> counts = new ArrayList<>();
        run.sent().forEach((type, messages) -> counts.add(new Count(type, messages, "")));
        counts.add(new Count(
                "Sent",
                run.messages(),
                outcome.experiment().formula().map(this::formula).orElse("")));
        counts.add(new Count("Delivered", run.delivered(), ""));
        if (run.notices() > 0) {
            counts.add(new Count("Notices of failure", run.notices(), ""));
        }
        var table = new TextTable<>(counts);
        table.left("Messages", Count::name);
        table.right("Count", count -> Long.toString(count.messages()));
        table.right(
                "Each " + outcome.experiment().unit(),
                count -> outcome.each(count.messages()).map(TextReport::fixed).orElse(""));
        table.left("Formula", Count::formula);
        lines.add("");
        lines.addAll(table.lines());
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
        var timings = List.copyOf(outcome.timings().entrySet());
        if (timings.isEmpty()) {
            return;
        }
        var table = new TextTable<>(timings);
        table.left("Times in T", timing -> Words.heading(timing.getKey()));
        table.right("Count", timing -> Long.toString(timing.getValue().count()));
        for (String figure : timings.getFirst().getValue().figures().keySet()) {
            table.right(
                    figure,
                    timing -> fixed(
                            Objects.requireNonNull(timing.getValue().figures().get(figure))));
        }
        lines.add("");
        lines.addAll(table.lines());
    }

    private static String fixed(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    /** The empty headings make the blank line above it. */
    private void findings() {
        var table = new TextTable<>(List.copyOf(outcome.experiment().findings().entrySet()));
        table.left("", finding -> Words.heading(finding.getKey()));
        table.left("", Words::finding);
        lines.addAll(table.lines());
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
}
