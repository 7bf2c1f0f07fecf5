package dev.contend.cli.simulate;

import dev.contend.protocol.Assumption;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.search.Counterexample;
import dev.contend.simulation.search.SearchResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/**
 * What an exhaustive search found, for a reader or a program.
 *
 * @param given how many moves {@code --schedule} fixed
 * @param replay the command that repeats the counterexample, or else the search
 */
record SearchReport(SimulationSetup setup, SearchResult result, int given, String replay) {
    static String extent(SearchResult result) {
        return String.format(
                Locale.ROOT,
                "%,d states and %,d transitions, up to %d moves from the start",
                result.states(),
                result.transitions(),
                result.depth());
    }

    String title() {
        return setup.algorithm().id() + " on " + SimulationPhrases.count(setup.nodes(), "node")
                + ", every order of events"
                + (given == 0 ? "" : " after the " + SimulationPhrases.count(given, "move") + " given");
    }

    /** What the search lets the network do. */
    String network() {
        NetworkConditions conditions = setup.conditions();
        List<String> parts = new ArrayList<>();
        parts.add(conditions.reorder() ? "links may reorder" : "FIFO links");
        parts.add(conditions.loss() > 0 ? "any message may be lost" : "no loss");
        parts.add(
                conditions.broken().contains(Assumption.BOUNDED_DELAY)
                        ? "timers may run out at any moment"
                        : "no timer runs out early");
        conditions.faults().forEach(fault -> parts.add(fault(fault)));
        if (conditions.faults().isEmpty()) {
            parts.add("no crash or partition");
        }
        return String.join("; ", parts);
    }

    private static String fault(Fault fault) {
        return switch (fault) {
            case Fault.Crash(int node, long time) ->
                "node " + node + (time == Fault.FROM_THE_START ? " dead" : " may crash at any moment");
            case Fault.Recovery recovery -> "node " + recovery.node() + " recovers at any moment after its crash";
            case Fault.Partition(Set<Integer> side, long time, long healed) ->
                SimulationPhrases.nodes(new TreeSet<>(side))
                        + (time == 0 ? " cut off from the start" : " may be cut off at any moment")
                        + (healed == Fault.NEVER ? "" : ", for any time");
        };
    }

    String text() {
        List<String> lines = new ArrayList<>(List.of(
                title(),
                "Workload: " + setup.workload(),
                "Network: " + network(),
                SimulationPhrases.assumptions(setup),
                ""));
        result.counterexample()
                .ifPresentOrElse(
                        found -> {
                            lines.add((given == 0 ? "The shortest run" : "A run") + " with a violation:");
                            lines.addAll(found.lines());
                            lines.add("Replay: " + replay);
                        },
                        () -> lines.add(
                                result.passed()
                                        ? "No violation in any of the " + extent(result) + "."
                                        : "NO VERDICT: " + result.limit().orElseThrow() + " ended the search after "
                                                + extent(result) + "."));
        return lines.stream().map(SimulationPhrases::printable).collect(Collectors.joining("\n", "", "\n"));
    }

    String json() {
        ObjectNode json = JsonReport.begin(setup)
                .put("complete", result.passed())
                .put("limit", result.limit().orElse(null))
                .put("states", result.states())
                .put("transitions", result.transitions())
                .put("depth", result.depth())
                .put("workload", setup.workload())
                .put("network", network());
        result.counterexample().map(Counterexample::steps).orElse(List.of()).forEach(json.putArray("steps")::add);
        return JsonReport.end(
                json,
                setup,
                result.counterexample().map(Counterexample::violation).stream().toList(),
                replay);
    }
}
