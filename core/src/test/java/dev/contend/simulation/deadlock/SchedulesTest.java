package dev.contend.simulation.deadlock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.simulation.Delay;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Simulator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(100)
class SchedulesTest {
    private static final List<Delay> DELAYS = List.of(
            Delay.USUAL,
            new Delay.Constant(Simulator.T),
            new Delay.Uniform(0, 10 * Simulator.T),
            new Delay.Exponential(Simulator.T));

    /** Unlike the random workload, these ask for several locks at once, so that cycles share members. */
    private static Scenario tangle(SplittableRandom random) {
        int nodes = random.nextInt(2, 7);
        StringBuilder text = new StringBuilder("nodes " + nodes);
        List<String> locks = new ArrayList<>(List.of("A", "B", "C", "D", "E", "F"));
        locks.forEach(lock -> text.append("\nlock " + lock + " at " + (random.nextInt(nodes) + 1)));
        for (int node = 1; node <= nodes; node++) {
            Collections.shuffle(locks, random);
            String step = "\nat " + random.nextInt(4) + " node " + node;
            text.append(step + " takes " + String.join(" ", locks.subList(0, random.nextInt(1, 3))));
            text.append(random.nextBoolean() ? step + " releases " + locks.getFirst() : "");
            text.append(step + " takes " + String.join(" ", locks.subList(2, random.nextInt(3, 6))));
        }
        return Scenario.parse(text.toString());
    }

    @ParameterizedTest
    @EnumSource
    void nothingBreaksWithinTheAssumptions(DeadlockStrategy strategy) {
        for (long seed = 0; seed < Long.getLong("schedules", 2_000); seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            DeadlockExperiment experiment = random.nextBoolean()
                    ? DeadlockExperiment.scenario(strategy, tangle(random))
                    : DeadlockExperiment.transactions(
                            strategy, random.nextInt(2, 8), 8, random.nextInt(1, 5), random.nextBoolean());
            Outcome outcome = Outcome.of(
                    experiment, NetworkConditions.seeded(seed).withDelay(DELAYS.get(random.nextInt(DELAYS.size()))));
            if (strategy == DeadlockStrategy.OSTRICH && outcome.count("missedDeadlocks") > 0) {
                assertThat(outcome.broken())
                        .containsExactly(DeadlockExperiment.NO_MISSED_DEADLOCK, DeadlockExperiment.LIVENESS);
            } else {
                assertThat(outcome.run().violations()).as("seed %d", seed).isEmpty();
                assertThat(outcome.run().ending()).isEqualTo(EndReason.STOPPED);
                assertThat(experiment.checker().remembered()).isZero();
            }
            if (strategy == DeadlockStrategy.BANKER || strategy == DeadlockStrategy.RESOURCE_ORDER) {
                assertThat(outcome.victims()).isEmpty();
            }
        }
    }

    private static Outcome busy(DeadlockStrategy strategy, boolean releaseEarly) {
        Outcome outcome = Outcome.of(
                DeadlockExperiment.transactions(strategy, 8, 2_000, 3, releaseEarly), NetworkConditions.seeded(1));
        assertThat(outcome.broken()).isEmpty();
        assertThat(outcome.count("detections")).isPositive();
        return outcome;
    }

    @Test
    void earlyReleaseMisleadsTheCentralDetectorUnlessItConfirms() {
        assertThat(busy(DeadlockStrategy.CENTRAL_DETECTOR, true).count("falseDeadlocks"))
                .isPositive();
        assertThat(busy(DeadlockStrategy.CENTRAL_DETECTOR, false).count("falseDeadlocks"))
                .isZero();
        assertThat(busy(DeadlockStrategy.CONFIRMING_DETECTOR, true).count("falseDeadlocks"))
                .isZero();
    }

    @Test
    void anAbortCanOvertakeAProbeWhichIsOnlyCounted() {
        assertThat(busy(DeadlockStrategy.CHANDY_MISRA_HAAS, false).count("falseDeadlocks"))
                .isPositive();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OSTRICH")
    void aThousandNodesComplete(DeadlockStrategy strategy) {
        Outcome outcome = Outcome.of(
                DeadlockExperiment.transactions(strategy, 1_000, 2_000, 3, false), NetworkConditions.seeded(1));
        assertThat(outcome.broken()).isEmpty();
        assertThat(outcome.count("transactions")).isEqualTo(2_000);
    }

    @ParameterizedTest
    @EnumSource
    void aLossyRunEndsAndSaysWhy(DeadlockStrategy strategy) {
        Outcome outcome = Outcome.of(
                DeadlockExperiment.transactions(strategy, 4, 500, 3, false),
                NetworkConditions.seeded(1).withLoss(0.2));
        assertThat(outcome.broken()).contains(DeadlockExperiment.LIVENESS);
    }
}
