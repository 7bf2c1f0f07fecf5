package dev.contend.cli.simulate;

import dev.contend.protocol.Algorithm;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Formula;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.election.ElectionExperiment;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One algorithm's messages for each entry or election, by the number of nodes.
 *
 * @param expected by the formula, where there is one
 * @param formula written out, or empty
 * @param violations a line for each number of nodes at which there was one
 */
record MessageCurve(
        String name,
        SortedMap<Integer, Double> counted,
        SortedMap<Integer, Double> expected,
        String formula,
        List<String> violations) {
    /** Enough for the counts that are means to settle. */
    private static final int ENTRIES_PER_NODE = 30;

    private static final int FEWEST_ENTRIES = 500;
    private static final int MOST_ENTRIES = 5000;

    static MessageCurve count(Algorithm algorithm, List<Integer> sizes, WorkloadOptions.Level level) {
        SortedMap<Integer, Double> counted = new TreeMap<>();
        SortedMap<Integer, Double> expected = new TreeMap<>();
        List<String> violations = new ArrayList<>();
        String formula = "";
        for (int nodes : sizes) {
            Experiment experiment = experiment(algorithm, nodes, level == WorkloadOptions.Level.LOW);
            RunSummary run = Simulator.run(experiment, NetworkConditions.seeded(1));
            if (experiment.completed() > 0) {
                counted.put(nodes, (double) run.messages() / (double) experiment.completed());
            }
            experiment.formula().ifPresent(theory -> expected.put(nodes, theory.value()));
            formula = experiment.formula().map(Formula::text).orElse(formula);
            run.violations().stream()
                    .limit(1)
                    .forEach(violation -> violations.add("VIOLATION by " + algorithm.id() + " on " + nodes + " nodes "
                            + SimulationPhrases.violation(violation)));
        }
        return new MessageCurve(algorithm.id(), counted, expected, formula, violations);
    }

    private static Experiment experiment(Algorithm algorithm, int nodes, boolean low) {
        if (AlgorithmFamily.of(algorithm) == AlgorithmFamily.ELECTION) {
            return ElectionExperiment.once(
                    algorithm,
                    nodes,
                    IntStream.rangeClosed(1, low ? 1 : nodes).boxed().toList());
        }
        int entries = Math.clamp((long) ENTRIES_PER_NODE * nodes, FEWEST_ENTRIES, MOST_ENTRIES);
        return new MutexExperiment(algorithm, nodes, low ? new MutexLoad.Low(entries) : new MutexLoad.High(entries), 2);
    }

    /** What the letters of these curves' formulas mean, but for N. */
    static List<String> glossary(List<MessageCurve> curves) {
        return Stream.of(
                        Map.entry("K", "K is the size of a quorum: 2√N-1 where N is a square."),
                        Map.entry("H", "H is the harmonic number, which grows as ln N."),
                        Map.entry("k", "k is the lowest node that starts: 1."),
                        Map.entry("d", "d is the distance from the starter to the highest node: N-1."))
                .filter(letter ->
                        curves.stream().anyMatch(curve -> curve.formula.matches(".*\\b" + letter.getKey() + "\\b.*")))
                .map(Map.Entry::getValue)
                .toList();
    }

    double most() {
        return Stream.concat(counted.values().stream(), expected.values().stream())
                .mapToDouble(Double::doubleValue)
                .max()
                .orElse(0);
    }
}
