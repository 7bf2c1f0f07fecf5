package dev.contend.suites.distributed;

import dev.contend.protocol.Algorithm;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Violation;
import java.util.List;

/**
 * The experiment that a benchmark repeats. Its length is fixed, so a count that needs time to settle does not depend on
 * the machine's speed.
 */
interface Batch<E extends Experiment> {
    Algorithm algorithm();

    E newExperiment();

    /** What may be done only once to a network, before its first measured run. Returns the violations. */
    default List<Violation> once(Testbed.Stage stage, DurationSink durations) throws InterruptedException {
        return List.of();
    }

    /** Adds what only this kind of experiment finds. */
    default void account(E finished, RunTotals totals) {}

    /** Those that fail the benchmark. */
    default List<Violation> faults(RunSummary run) {
        return run.violations();
    }
}
