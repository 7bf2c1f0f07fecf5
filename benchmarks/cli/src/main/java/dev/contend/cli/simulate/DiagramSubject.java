package dev.contend.cli.simulate;

import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Violation;
import dev.contend.simulation.search.Counterexample;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a diagram says about its run besides the events.
 *
 * @param setting the workload and the network
 * @param summary what came of the whole run
 * @param types of the messages, where the whole run's are known
 * @param inSteps whether its times count the steps of a search
 */
record DiagramSubject(
        String title,
        String setting,
        List<String> summary,
        Set<String> types,
        List<Fault> faults,
        List<Violation> violations,
        long end,
        boolean inSteps,
        String replay) {
    static DiagramSubject of(SimulationResult outcome) {
        RunSummary run = outcome.run();
        List<String> summary = new ArrayList<>();
        summary.add(SimulationPhrases.count(run.messages(), "message") + " sent. "
                + outcome.experiment().findings().entrySet().stream()
                        .map(finding -> SimulationPhrases.heading(finding.getKey()) + ": "
                                + SimulationPhrases.finding(finding) + ".")
                        .collect(Collectors.joining(" ")));
        run.violations().forEach(violation -> summary.add("Violation " + SimulationPhrases.violation(violation) + "."));
        NetworkConditions conditions = outcome.setup().conditions();
        return new DiagramSubject(
                outcome.title(),
                setting(outcome.setup(), SimulationPhrases.network(conditions)),
                summary,
                run.sent().keySet(),
                conditions.faults(),
                run.violations(),
                run.time(),
                false,
                outcome.replay());
    }

    static DiagramSubject of(SearchReport report, Counterexample found) {
        Violation violation = found.violation();
        return new DiagramSubject(
                report.title(),
                setting(report.setup(), report.network()),
                List.of("Violation of \"" + violation.property() + "\": " + violation.details() + "."),
                Set.of(),
                List.copyOf(found.partitions()),
                List.of(violation),
                violation.time(),
                true,
                report.replay());
    }

    private static String setting(SimulationSetup setup, String network) {
        return "Workload: " + setup.workload() + ". Network: " + network + ".";
    }

    String time(long ticks) {
        return inSteps ? "step " + SimulationPhrases.number(OptionValues.units(ticks)) : SimulationPhrases.time(ticks);
    }
}
