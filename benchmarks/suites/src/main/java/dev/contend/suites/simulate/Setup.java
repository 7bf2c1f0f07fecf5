package dev.contend.suites.simulate;

import dev.contend.harness.input.InputException;
import dev.contend.network.experiment.Experiment;
import dev.contend.network.simulated.Conditions;
import dev.contend.network.simulated.Simulator;
import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * All that a run needs, for any seed.
 *
 * @param workload in words
 * @param experiments makes a new one for each run
 * @param broken those of the algorithm's assumptions that do not hold
 */
record Setup(
        Algorithm algorithm,
        int nodes,
        String workload,
        Supplier<Experiment> experiments,
        Conditions conditions,
        Set<Assumption> broken) {

    /** Throws {@link InputException} for whatever is impossible, so that nothing is once the run has begun. */
    static Setup read(Algorithm algorithm, Given given) {
        given.checkFor(algorithm);
        Optional<Integer> nodes = given.one(Setting.NODES, text -> {
            int count = (int) Values.whole(text, Integer.MIN_VALUE, Simulator.MOST_NODES);
            Values.require(
                    count >= algorithm.fewestNodes(),
                    algorithm.id() + " needs at least " + Words.count(algorithm.fewestNodes(), "node"));
            return count;
        });
        try {
            Setup setup = switch (Family.of(algorithm)) {
                case MUTEX -> Workloads.mutex((MutexAlgorithm) algorithm, nodes, given);
                case ELECTION -> Workloads.election((ElectionAlgorithm) algorithm, nodes, given);
                case DEADLOCK -> Workloads.deadlock((DeadlockStrategy) algorithm, nodes, given);
            };
            // An experiment checks its arguments when it is made.
            setup.conditions.checkFor(setup.experiments.get().nodes());
            return setup;
        } catch (IllegalArgumentException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    static Setup of(
            Algorithm algorithm, int nodes, String workload, Supplier<Experiment> experiments, Conditions conditions) {
        Set<Assumption> broken = conditions.broken();
        broken.retainAll(algorithm.assumptions());
        return new Setup(algorithm, nodes, workload, experiments, conditions, broken);
    }
}
