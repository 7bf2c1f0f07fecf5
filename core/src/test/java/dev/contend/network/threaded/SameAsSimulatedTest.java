package dev.contend.network.threaded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.network.deadlock.DeadlockExperiment;
import dev.contend.network.deadlock.Wait;
import dev.contend.network.election.ElectionExperiment;
import dev.contend.network.experiment.Ending;
import dev.contend.network.experiment.Experiment;
import dev.contend.network.experiment.Measures;
import dev.contend.network.experiment.Run;
import dev.contend.network.simulated.Conditions;
import dev.contend.network.simulated.Simulator;
import dev.contend.process.Execution;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where theory is exact the schedule cannot matter, so threads must count what the simulator does. */
@Timeout(60)
class SameAsSimulatedTest {
    private static Run onThreads(Experiment experiment) throws InterruptedException {
        Run run = ThreadedNetwork.run(experiment, Execution.VIRTUAL_THREADS, 1, Measures.NONE);
        assertThat(run.violations()).isEmpty();
        return run;
    }

    private static void assertSame(Supplier<Experiment> experiments, String finding) throws InterruptedException {
        Experiment threaded = experiments.get();
        Experiment simulated = experiments.get();
        Run run = onThreads(threaded);
        Run expected = Simulator.run(simulated, Conditions.seeded(1));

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
        List<Wait> cycle = List.of(new Wait(1, 2), new Wait(2, 3), new Wait(3, 1));
        List<Wait> hangingOff = List.of(new Wait(1, 2), new Wait(2, 3), new Wait(3, 2));
        List<Wait> meeting = List.of(new Wait(1, 2), new Wait(1, 3), new Wait(2, 4), new Wait(3, 4), new Wait(4, 5));
        for (List<Wait> graph : List.of(cycle, hangingOff, meeting)) {
            assertSame(() -> DeadlockExperiment.waits(strategy, 6, graph), "deadlocked");
        }
    }

    @ParameterizedTest
    @EnumSource(names = "OSTRICH", mode = EnumSource.Mode.EXCLUDE)
    void everyTransactionCommits(DeadlockStrategy strategy) throws InterruptedException {
        Experiment experiment = DeadlockExperiment.transactions(strategy, 6, 60, 3, true);
        assertThat(onThreads(experiment).ending()).isEqualTo(Ending.STOPPED);
        assertThat(experiment.completed()).isEqualTo(60);
    }
}
