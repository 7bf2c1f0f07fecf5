package dev.contend.cli.simulate;

import dev.contend.harness.report.text.TextTable;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Formula;
import dev.contend.simulation.RunSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** An outcome for a reader. */
final class TextReport {
    private final SimulationResult outcome;
    private final RunSummary run;
    private final List<String> lines = new ArrayList<>();

    private TextReport(SimulationResult outcome) {
        this.outcome = outcome;
        run = outcome.run();
    }

    static String of(SimulationResult outcome) {
        TextReport report = new TextReport(outcome);
        report.setup();
        report.messages();
        report.timings();
        report.findings();
        report.verdict();
        return report.lines.stream().map(SimulationPhrases::printable).collect(Collectors.joining("\n", "", "\n"));
    }

    private void setup() {
        lines.add(outcome.title());
        lines.add("Workload: " + outcome.setup().workload());
        lines.add("Network: " + SimulationPhrases.network(outcome.setup().conditions()));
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
        SimulationSetup setup = outcome.setup();
        String value = SimulationPhrases.number(formula.value());
        String words = !formula.exact()
                ? formula.text() + ": " + value + " in the long run"
                : formula.text().equals(value) ? value : formula.text() + " = " + value;
        // Only the elections' formulas allow for dead nodes.
        boolean upset = !setup.broken().isEmpty()
                || (AlgorithmFamily.of(setup.algorithm()) != AlgorithmFamily.ELECTION
                        && !setup.conditions().faults().isEmpty());
        return upset ? words + ", if nothing goes wrong" : words;
    }

    private void timings() {
        var timings = List.copyOf(outcome.timings().entrySet());
        if (timings.isEmpty()) {
            return;
        }
        var table = new TextTable<>(timings);
        table.left("Times in T", timing -> SimulationPhrases.heading(timing.getKey()));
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
        table.left("", finding -> SimulationPhrases.heading(finding.getKey()));
        table.left("", SimulationPhrases::finding);
        lines.addAll(table.lines());
    }

    private void verdict() {
        lines.add("");
        lines.add("The run ended at " + SimulationPhrases.time(run.time())
                + (run.ending() == EndReason.STOPPED ? "" : ": " + run.ending().reason()) + ".");
        lines.add(SimulationPhrases.assumptions(outcome.setup()));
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
        run.violations().forEach(violation -> lines.add("VIOLATION " + SimulationPhrases.violation(violation)));
        if (run.violations().size() == RunSummary.MOST_VIOLATIONS) {
            lines.add("Any later violations are left out.");
        }
        lines.add("Replay: " + outcome.replay());
    }
}
