package dev.contend.cli.simulate;

import dev.contend.simulation.Experiment;
import dev.contend.simulation.RunSummary;
import java.util.Map;
import java.util.Optional;

/**
 * A finished run.
 *
 * @param replay the command that repeats it
 * @param seedsTried how many seeds a search took, or 0 without one
 */
record SimulationResult(
        SimulationSetup setup,
        long seed,
        Experiment experiment,
        RunSummary run,
        Map<String, Timing> timings,
        String replay,
        long seedsTried) {

    boolean passed() {
        return run.violations().isEmpty();
    }

    String title() {
        return setup.algorithm().id() + " on " + SimulationPhrases.count(setup.nodes(), "node") + ", seed " + seed;
    }

    /** For each entry, election or transaction, if any was completed. */
    Optional<Double> each(long messages) {
        return experiment.completed() == 0
                ? Optional.empty()
                : Optional.of((double) messages / (double) experiment.completed());
    }
}
