package dev.contend.suites.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.contend.cluster.JGroupsCluster;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.protocol.mutex.MutexNode;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Violation;
import dev.contend.simulation.deadlock.DeadlockExperiment;
import dev.contend.simulation.election.ElectionExperiment;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import dev.contend.suites.distributed.RunTotals.MetricValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class DistributedWorkloadsTest {
    /** Those of the shortest possible turn. */
    private static Map<String, Double> figures(Testbed testbed, int nodes, Batch<?> batch) throws InterruptedException {
        try (var trial = new NetworkSession(testbed, nodes, batch.algorithm(), new SplittableRandom(1))) {
            RunTotals totals = trial.fill(0, batch);
            assertThat(totals.nanos()).isPositive();
            return Stream.concat(totals.figures().stream(), trial.delays.figures().stream())
                    .collect(Collectors.toMap(MetricValue::metric, MetricValue::value));
        }
    }

    private static Map<String, Double> entries(Testbed testbed, MutexAlgorithm algorithm, int nodes, LoadLevel demand)
            throws InterruptedException {
        return figures(testbed, nodes, new MutexBatch(algorithm, nodes, demand, testbed));
    }

    private static Map<String, Double> transactions(Testbed testbed, DeadlockStrategy strategy)
            throws InterruptedException {
        return figures(testbed, 8, new DeadlockBatch(strategy, 8, LoadLevel.HIGH, testbed));
    }

    @Test
    void aWarmUpThatResumesKeepsTheFailover() {
        var delays = new Delays(Testbed.THREADS);
        delays.record(JGroupsCluster.FAILOVER, 700);
        delays.record(ElectionExperiment.TIME_TO_LEADER, 90);
        delays.forgetWarmUp();
        assertThat(delays.figures()).containsExactly(new MetricValue("latency.failover", 700, "ns"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SIMULATED", "THREADS"})
    void ricartAgrawalaSendsExactlyFourOnThreeNodes(Testbed testbed) throws InterruptedException {
        for (LoadLevel demand : LoadLevel.values()) {
            assertThat(entries(testbed, MutexAlgorithm.RICART_AGRAWALA, 3, demand))
                    .containsEntry("messages", 4.0)
                    .containsEntry("messages.expected", 4.0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRunIsLongEnoughToComeCloseToTheFormula(MutexAlgorithm algorithm) throws InterruptedException {
        for (LoadLevel demand : LoadLevel.values()) {
            var figures = entries(Testbed.SIMULATED, algorithm, 9, demand);
            double counted = figures.get("messages");
            assertThat(counted)
                    .isPositive()
                    .isCloseTo(figures.getOrDefault("messages.expected", counted), within(counted / 20));
        }
    }

    @Test
    void virtualTimeAndWallTimeShareNoMetric() throws InterruptedException {
        var simulated = entries(Testbed.SIMULATED, MutexAlgorithm.CENTRAL, 4, LoadLevel.HIGH);
        assertThat(simulated.keySet()).noneMatch(name -> name.startsWith("latency."));
        assertThat(simulated).containsEntry("fairness", 1.0);
        // A release, a grant, and T inside; each of the three requesters waits for the other two.
        assertThat(simulated.get("virtual.latency.handover")).isCloseTo(2, within(0.1));
        assertThat(simulated.get("virtual.time")).isCloseTo(3, within(0.1));
        assertThat(simulated.get("virtual.latency.p50")).isCloseTo(8, within(0.3));

        assertThat(entries(Testbed.THREADS, MutexAlgorithm.CENTRAL, 4, LoadLevel.HIGH))
                .containsOnlyKeys("messages", "messages.expected", "fairness", "latency.handover");
        for (Testbed testbed : Testbed.values()) {
            var delays = new Delays(testbed);
            delays.record(DeadlockExperiment.WAIT, 5);
            assertThat(delays.latencies().isPresent()).isNotEqualTo(testbed.hasVirtualTime());
            delays.forgetWarmUp();
            assertThat(delays.figures()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SIMULATED", "THREADS"})
    void anElectionIsCountedAndTimed(Testbed testbed) throws InterruptedException {
        var bully = figures(testbed, 8, new ElectionBatch(ElectionAlgorithm.BULLY, 8, LoadLevel.LOW));
        assertThat(bully).containsEntry("messages", 56.0).containsEntry("messages.expected", 56.0);
        assertThat(bully.get(testbed.hasVirtualTime() ? "virtual.latency.leader" : "latency.leader"))
                .isPositive();
        assertThat(figures(testbed, 8, new ElectionBatch(ElectionAlgorithm.RING_ELECTION, 8, LoadLevel.HIGH)))
                .containsEntry("messages", 128.0);
    }

    @Test
    void theCentralDetectorSeesFalseDeadlocksUnlessItConfirms() throws InterruptedException {
        // One run in ten or so has none, and the quick profile measures at least eight.
        var batch = new DeadlockBatch(DeadlockStrategy.CENTRAL_DETECTOR, 8, LoadLevel.HIGH, Testbed.SIMULATED);
        var figures = new ArrayList<MetricValue>();
        try (var trial = new NetworkSession(Testbed.SIMULATED, 8, batch.algorithm(), new SplittableRandom(1))) {
            for (int run = 0; run < 8; run++) {
                figures.addAll(trial.fill(0, batch).figures());
            }
        }
        assertThat(figures).anyMatch(figure -> figure.metric().equals("deadlocks.false") && figure.value() > 0);

        var confirming = transactions(Testbed.SIMULATED, DeadlockStrategy.CONFIRMING_DETECTOR);
        assertThat(confirming).containsEntry("deadlocks.false", 0.0).doesNotContainKey("messages.expected");
        assertThat(confirming.get("aborts")).isPositive();
        assertThat(confirming.get("virtual.latency.detect")).isPositive();
    }

    @Test
    void theOstrichIsScoredUntilItStalls() throws InterruptedException {
        assertThat(transactions(Testbed.SIMULATED, DeadlockStrategy.OSTRICH).get("deadlocks.missed"))
                .isPositive();
    }

    @Test
    void onlyTheOstrichMayStallAndOnlyInACycle() {
        var stall = new Violation(DeadlockExperiment.LIVENESS, 0, "");
        var cycle = new Violation(DeadlockExperiment.NO_MISSED_DEADLOCK, 0, "");
        var twoHolders = new Violation(DeadlockExperiment.SAFETY, 0, "");

        assertThat(faults(DeadlockStrategy.OSTRICH, twoHolders, cycle, stall)).containsExactly(twoHolders);
        assertThat(faults(DeadlockStrategy.OSTRICH, stall)).containsExactly(stall);
        assertThat(faults(DeadlockStrategy.BANKER, cycle, stall)).containsExactly(cycle, stall);
    }

    private static List<Violation> faults(DeadlockStrategy strategy, Violation... violations) {
        return new DeadlockBatch(strategy, 2, LoadLevel.LOW, Testbed.SIMULATED)
                .faults(new RunSummary(new TreeMap<>(), 0, 0, 0, EndReason.SILENT, List.of(violations)));
    }

    @Test
    void aViolationFailsTheBenchmark() {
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
        Batch<Experiment> planted = new Batch<>() {
            @Override
            public MutexAlgorithm algorithm() {
                return MutexAlgorithm.LAMPORT;
            }

            @Override
            public Experiment newExperiment() {
                return new MutexExperiment(algorithm(), neverAsking, 2, new MutexLoad.High(2), 1);
            }
        };

        assertThatThrownBy(() -> figures(Testbed.SIMULATED, 2, planted))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("\"one holder at a time\" was violated with seed ");
    }
}
