package dev.contend.suites.simulator;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Message;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Observer;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.election.ElectionExperiment;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import java.util.List;
import java.util.stream.Stream;

/** One seeded run of an algorithm, with its checker, that sends about as many messages whatever the nodes. */
final class Simulation {

    static final List<Algorithm> ALGORITHMS = Stream.<Algorithm>concat(
                    Stream.of(MutexAlgorithm.values()), Stream.of(ElectionAlgorithm.values()))
            .toList();

    private static final NetworkConditions CONDITIONS = NetworkConditions.seeded(1);

    private final Algorithm algorithm;
    private final int nodes;
    private final long units;
    private final long messages;
    private final long inFlight;

    Simulation(String id, int nodes, long aboutMessages) {
        algorithm = named(id);
        this.nodes = nodes;
        Experiment sample = experiment(algorithm instanceof MutexAlgorithm ? nodes : 1);
        long sampled = Simulator.run(sample, CONDITIONS).messages();
        units = Math.max(aboutMessages * sample.completed() / sampled, sample.completed());
        long[] travelled = {0};
        RunSummary run = Simulator.run(experiment(units), CONDITIONS, DurationSink.NONE, new Observer() {
            @Override
            public void message(int from, int to, Message message, long sent, long due, Fate fate) {
                travelled[0] += due - sent;
            }
        });
        messages = run.messages();
        inFlight = Math.ceilDiv(travelled[0], run.time());
    }

    static Algorithm named(String id) {
        return ALGORITHMS.stream()
                .filter(known -> known.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private Experiment experiment(long count) {
        return algorithm instanceof MutexAlgorithm mutex
                ? new MutexExperiment(mutex, nodes, new MutexLoad.High(count), 2)
                : ElectionExperiment.repeated((ElectionAlgorithm) algorithm, nodes, count);
    }

    long messages() {
        return messages;
    }

    /** The mean over time, by Little's law. Messages come in bursts, so the simulator's queue is mostly longer. */
    int meanInFlight() {
        return Math.toIntExact(inFlight);
    }

    /** Returns the messages that it sent. */
    long run() {
        RunSummary run = Simulator.run(experiment(units), CONDITIONS);
        if (!run.violations().isEmpty()) {
            throw new AssertionError(run.violations().getFirst());
        }
        return run.messages();
    }
}
