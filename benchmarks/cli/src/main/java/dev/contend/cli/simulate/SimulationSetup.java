package dev.contend.cli.simulate;

import dev.contend.harness.model.input.InputException;
import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Simulator;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * All that a run needs, for any seed.
 *
 * @param workload in words
 * @param experiments makes a new one for each run
 * @param broken those of the algorithm's assumptions that do not hold
 */
record SimulationSetup(
        Algorithm algorithm,
        int nodes,
        String workload,
        Supplier<Experiment> experiments,
        NetworkConditions conditions,
        Set<Assumption> broken) {

    /** Throws {@link InputException} for whatever is impossible, so that nothing is once the run has begun. */
    static SimulationSetup read(Algorithm algorithm, GivenOptions given) {
        given.checkFor(algorithm);
        if (given.has(SimulateOption.EXHAUSTIVE)) {
            Stream.of(
                            SimulateOption.SEED,
                            SimulateOption.SEEDS,
                            SimulateOption.LOAD,
                            SimulateOption.ENTRIES,
                            SimulateOption.HOLD,
                            SimulateOption.TRANSACTIONS,
                            SimulateOption.LOCKS,
                            SimulateOption.RELEASE_EARLY)
                    .filter(given::has)
                    .findFirst()
                    .ifPresent(option -> {
                        throw new InputException(
                                option.flag()
                                        + " does not go with --exhaustive, which tries every timing of one script.\nGive that with --requests (as in all,all for two each), --start, --waits or --scenario.");
                    });
        }
        Optional<Integer> nodes = given.one(SimulateOption.NODES, text -> {
            int count = (int) OptionValues.whole(text, Integer.MIN_VALUE, Simulator.MOST_NODES);
            OptionValues.require(
                    count >= algorithm.fewestNodes(),
                    algorithm.id() + " needs at least " + SimulationPhrases.count(algorithm.fewestNodes(), "node"));
            return count;
        });
        try {
            SimulationSetup setup = switch (AlgorithmFamily.of(algorithm)) {
                case MUTEX -> WorkloadOptions.mutex(algorithm, nodes, given);
                case ELECTION -> WorkloadOptions.election(algorithm, nodes, given);
                case DEADLOCK -> WorkloadOptions.deadlock((DeadlockStrategy) algorithm, nodes, given);
            };
            // An experiment checks its arguments when it is made.
            setup.conditions.checkFor(setup.experiments.get().nodes());
            return setup;
        } catch (IllegalArgumentException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    static SimulationSetup of(
            Algorithm algorithm,
            int nodes,
            String workload,
            Supplier<Experiment> experiments,
            NetworkConditions conditions) {
        Set<Assumption> broken = conditions.broken();
        broken.retainAll(algorithm.assumptions());
        return new SimulationSetup(algorithm, nodes, workload, experiments, conditions, broken);
    }
}
