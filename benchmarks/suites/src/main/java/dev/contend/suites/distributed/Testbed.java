package dev.contend.suites.distributed;

import dev.contend.cluster.JGroupsCluster;
import dev.contend.network.ThreadedNetwork;
import dev.contend.process.Execution;
import dev.contend.protocol.Algorithm;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Observer;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.Violation;
import dev.contend.suites.table.Contender;
import java.util.List;

/** A value of the parameter {@code network}: where experiments run. */
enum Testbed implements Contender {
    SIMULATED("the simulator, in virtual time") {
        @Override
        Stage open(int nodes, Algorithm algorithm) {
            return (experiment, seed, durations) ->
                    Simulator.run(experiment, NetworkConditions.seeded(seed), durations, Observer.NONE);
        }
    },
    THREADS("a virtual thread and a channel for each node") {
        @Override
        Stage open(int nodes, Algorithm algorithm) {
            return (experiment, seed, durations) ->
                    ThreadedNetwork.run(experiment, Execution.VIRTUAL_THREADS, seed, durations);
        }
    },
    JGROUPS("a JVM for each node, on loopback or on --hosts") {
        @Override
        Stage open(int nodes, Algorithm algorithm) throws InterruptedException {
            JGroupsCluster cluster = JGroupsCluster.open(nodes, algorithm, System.getenv());
            return new Stage() {
                @Override
                public RunSummary run(Experiment experiment, long seed, DurationSink durations)
                        throws InterruptedException {
                    return cluster.run(algorithm, experiment, seed, durations);
                }

                @Override
                public List<Violation> failOver(DurationSink durations) throws InterruptedException {
                    return cluster.failOver(algorithm, durations).violations();
                }

                @Override
                public void close() {
                    cluster.close();
                }
            };
        }
    };

    /** A network that is ready to run one experiment after another. */
    @FunctionalInterface
    interface Stage extends AutoCloseable {
        RunSummary run(Experiment experiment, long seed, DurationSink durations) throws InterruptedException;

        /** Kills the leader for good and times its replacement, where nodes are processes. Returns the violations. */
        default List<Violation> failOver(DurationSink durations) throws InterruptedException {
            return List.of();
        }

        @Override
        default void close() {}
    }

    private final String description;

    Testbed(String description) {
        this.description = description;
    }

    static Testbed named(String label) {
        return Contender.labelled(label, values()).orElseThrow();
    }

    /** Called once for each trial, outside the measured time. */
    abstract Stage open(int nodes, Algorithm algorithm) throws InterruptedException;

    /** Whether its times are the simulator's ticks, and not nanoseconds. */
    boolean hasVirtualTime() {
        return this == SIMULATED;
    }

    @Override
    public String description() {
        return description;
    }
}
