package dev.contend.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.process.Execution;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.deadlock.DeadlockExperiment;
import dev.contend.simulation.deadlock.WaitForEdge;
import dev.contend.simulation.election.ElectionExperiment;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where theory is exact the schedule cannot matter, so threads must count what the simulator does. */
@Timeout(60)
class SameAsSimulatedTest {
    private static RunSummary onThreads(Experiment experiment) throws InterruptedException {
        RunSummary run = ThreadedNetwork.run(experiment, Execution.VIRTUAL_THREADS, 1, DurationSink.NONE);
        assertThat(run.violations()).isEmpty();
        return run;
    }

    private static void assertSame(Supplier<Experiment> experiments, String finding) throws InterruptedException {
        Experiment threaded = experiments.get();
        Experiment simulated = experiments.get();
        RunSummary run = onThreads(threaded);
        RunSummary expected = Simulator.run(simulated, NetworkConditions.seeded(1));

        assertThat(run.sent()).isNotEmpty().isEqualTo(expected.sent());
        assertThat(run.delivered()).isEqualTo(expected.delivered());
        assertThat(threaded.findings().get(finding))
                .isNotNull()
                .isEqualTo(simulated.findings().get(finding));
    }

    @ParameterizedTest
    @EnumSource
    void elections(ElectionAlgorithm algorithm) throws InterruptedException {
        for (int nodes : List.of(2, 3, 8, 20)) {
            assertSame(() -> ElectionExperiment.repeated(algorithm, nodes, 10), "leader");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CENTRAL_DETECTOR", "CONFIRMING_DETECTOR", "CHANDY_MISRA_HAAS"})
    void detectorsOnFixedGraphs(DeadlockStrategy strategy) throws InterruptedException {
        List<WaitForEdge> cycle = List.of(new WaitForEdge(1, 2), new WaitForEdge(2, 3), new WaitForEdge(3, 1));
        List<WaitForEdge> hangingOff = List.of(new WaitForEdge(1, 2), new WaitForEdge(2, 3), new WaitForEdge(3, 2));
        List<WaitForEdge> meeting = List.of(
                new WaitForEdge(1, 2),
                new WaitForEdge(1, 3),
                new WaitForEdge(2, 4),
                new WaitForEdge(3, 4),
                new WaitForEdge(4, 5));
        for (List<WaitForEdge> graph : List.of(cycle, hangingOff, meeting)) {
            assertSame(() -> DeadlockExperiment.waits(strategy, 6, graph), "deadlocked");
        }
    }

    @ParameterizedTest
    @EnumSource(names = "OSTRICH", mode = EnumSource.Mode.EXCLUDE)
    void everyTransactionCommits(DeadlockStrategy strategy) throws InterruptedException {
        Experiment experiment = DeadlockExperiment.transactions(strategy, 6, 60, 3, true);
        assertThat(onThreads(experiment).ending()).isEqualTo(EndReason.STOPPED);
        assertThat(experiment.completed()).isEqualTo(60);
    }
}
