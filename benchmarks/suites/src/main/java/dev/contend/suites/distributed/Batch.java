package dev.contend.suites.distributed;

import dev.contend.network.experiment.Experiment;
import dev.contend.network.experiment.Measures;
import dev.contend.network.experiment.Run;
import dev.contend.network.experiment.Violation;
import dev.contend.protocol.Algorithm;
import java.util.List;

/**
 * The experiment that a benchmark repeats. Its length is fixed, so a count that needs time to settle does not depend on
 * the machine's speed.
 */
interface Batch<E extends Experiment> {
    Algorithm algorithm();

    E newExperiment();

    /** What may be done only once to a network, before its first measured run. Returns the violations. */
    default List<Violation> once(Testbed.Stage stage, Measures measures) throws InterruptedException {
        return List.of();
    }

    /** Adds what only this kind of experiment finds. */
    default void account(E finished, Tally tally) {}

    /** Those that fail the benchmark. */
    default List<Violation> faults(Run run) {
        return run.violations();
    }
}
