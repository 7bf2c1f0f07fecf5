package dev.contend.suites.distributed;

import dev.contend.network.experiment.Experiment;
import dev.contend.network.experiment.Run;
import dev.contend.network.experiment.Violation;
import java.util.List;

/**
 * The experiment that a benchmark repeats. Its length is fixed, so a count that needs time to settle does not depend on
 * the machine's speed.
 */
interface Batch<E extends Experiment> {
    E newExperiment();

    /** Adds what only this kind of experiment finds. */
    default void account(E finished, Tally tally) {}

    /** Those that fail the benchmark. */
    default List<Violation> faults(Run run) {
        return run.violations();
    }
}
