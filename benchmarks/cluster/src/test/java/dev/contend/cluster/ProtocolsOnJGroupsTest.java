package dev.contend.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.protocol.mutex.MutexNode;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Formula;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Observer;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.Violation;
import dev.contend.simulation.deadlock.DeadlockExperiment;
import dev.contend.simulation.election.ElectionExperiment;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class ProtocolsOnJGroupsTest {
    private static final int NODES = 4;
    private static final int ENTRIES = 48;

    private static Nodes nodes;
    private static JGroupsCluster cluster;

    @BeforeAll
    static void form() throws IOException, InterruptedException {
        nodes = new Nodes(NODES);
        cluster = nodes.cluster();
    }

    @AfterAll
    static void close() throws IOException {
        cluster.close();
        nodes.close();
    }

    private static RunSummary simulated(Experiment experiment) {
        return Simulator.run(experiment, NetworkConditions.seeded(7), DurationSink.NONE, Observer.NONE);
    }

    private static RunSummary real(Algorithm algorithm, Experiment experiment, DurationSink durations)
            throws InterruptedException {
        RunSummary run = cluster.run(algorithm, experiment, 7, durations);
        assertThat(run.violations()).isEmpty();
        return run;
    }

    @ParameterizedTest
    @EnumSource
    void everyEntryIsExclusiveAndTimedAndExactCountsAreTheSimulators(MutexAlgorithm algorithm)
            throws InterruptedException {
        for (MutexLoad load : List.of(new MutexLoad.Low(ENTRIES), new MutexLoad.High(ENTRIES))) {
            var experiment = new MutexExperiment(algorithm, NODES, load, 0.01);
            var measured = new ArrayList<String>();
            RunSummary run = real(algorithm, experiment, (name, _) -> measured.add(name));

            assertThat(experiment.completed()).isEqualTo(ENTRIES);
            assertThat(measured).hasSize(ENTRIES).containsOnly(MutexExperiment.WAIT);
            if (experiment.formula().filter(Formula::exact).isPresent()) {
                assertThat(run.sent())
                        .isEqualTo(simulated(new MutexExperiment(algorithm, NODES, load, 1))
                                .sent());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void electionsSendAndDeliverWhatTheyDoInTheSimulator(ElectionAlgorithm algorithm) throws InterruptedException {
        var experiment = ElectionExperiment.repeated(algorithm, NODES, 5);
        RunSummary run = real(algorithm, experiment, DurationSink.NONE);
        RunSummary expected = simulated(ElectionExperiment.repeated(algorithm, NODES, 5));

        assertThat(experiment.completed()).isEqualTo(5);
        assertThat(run.sent()).isEqualTo(expected.sent());
        assertThat(run.delivered()).isEqualTo(expected.delivered());
    }

    @ParameterizedTest
    @EnumSource(names = "OSTRICH", mode = EnumSource.Mode.EXCLUDE)
    void everyTransactionCommits(DeadlockStrategy strategy) throws InterruptedException {
        var experiment = DeadlockExperiment.transactions(strategy, NODES, 40, 4, true);
        var waits = new ArrayList<Long>();
        real(strategy, experiment, (_, time) -> waits.add(time));

        assertThat(experiment.completed()).isEqualTo(40);
        assertThat(waits).hasSizeGreaterThanOrEqualTo(4 * 40);
    }

    @Test
    void theOstrichIsSeenToStall() throws InterruptedException {
        var ostrich = DeadlockStrategy.OSTRICH;
        RunSummary run = cluster.run(
                ostrich, DeadlockExperiment.transactions(ostrich, NODES, 2000, 4, true), 7, DurationSink.NONE);

        assertThat(run.violations()).extracting(Violation::property).contains(DeadlockExperiment.NO_MISSED_DEADLOCK);
    }

    @Test
    void aPlantedMutexThatAsksNobodyIsCaught() throws IOException, InterruptedException {
        Function<Context, Node> neverAsking = given -> new MutexNode(given) {
            @Override
            protected void request() {
                enter();
            }

            @Override
            protected void release() {}

            @Override
            public void receive(int from, Message message) {}
        };
        var algorithm = MutexAlgorithm.LAMPORT;
        try (var planted = new Nodes(2, Optional.empty(), Map.of(algorithm.id(), neverAsking));
                var theirs = planted.cluster()) {
            RunSummary run = theirs.run(
                    algorithm, new MutexExperiment(algorithm, 2, new MutexLoad.High(2), 0.01), 1, DurationSink.NONE);

            assertThat(run.violations()).extracting(Violation::property).containsExactly(MutexExperiment.SAFETY);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BULLY", "RING_ELECTION"})
    void aLeaderOnAHostDropsOutAndStillServesOtherForks(ElectionAlgorithm algorithm) throws InterruptedException {
        try (var another = nodes.cluster()) {
            var measured = new ArrayList<String>();
            assertThat(another.failOver(algorithm, (name, _) -> measured.add(name))
                            .violations())
                    .isEmpty();
            assertThat(measured).containsExactly(JGroupsCluster.FAILOVER);

            RunSummary run =
                    another.run(algorithm, ElectionExperiment.repeated(algorithm, NODES, 3), 1, DurationSink.NONE);
            assertThat(run.violations()).isEmpty();
            assertThat(run.sent())
                    .isEqualTo(simulated(ElectionExperiment.repeated(algorithm, NODES, 3))
                            .sent());
        }
        assertThat(Nodes.enter(cluster, NODES)).isEqualTo(72);
    }
}
