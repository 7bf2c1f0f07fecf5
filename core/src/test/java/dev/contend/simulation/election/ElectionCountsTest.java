package dev.contend.simulation.election;

import static dev.contend.protocol.election.ElectionAlgorithm.BULLY;
import static dev.contend.protocol.election.ElectionAlgorithm.CHANG_ROBERTS;
import static dev.contend.protocol.election.ElectionAlgorithm.RING_ELECTION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.simulation.Delay;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Observer;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The counted messages against the textbook's, for 2 to 64 nodes. */
@Timeout(100)
class ElectionCountsTest {
    private static final int MOST_NODES = 64;

    private static NetworkConditions without(int node) {
        return NetworkConditions.seeded(node).with(new Fault.Crash(node, Fault.FROM_THE_START));
    }

    private static RunSummary elect(
            ElectionAlgorithm algorithm, int n, List<Integer> starters, NetworkConditions conditions, int winner) {
        ElectionExperiment experiment = ElectionExperiment.once(algorithm, n, starters);
        RunSummary run = Simulator.run(experiment, conditions);
        assertThat(run.violations()).isEmpty();
        assertThat(experiment.findings()).isEqualTo(Map.of("leader", winner, "elections", 1L));
        assertThat(experiment.formula().orElseThrow().value()).isEqualTo((double) run.messages());
        return run;
    }

    @Test
    void bullyWithTheHighestDead() {
        for (int n = 2; n <= MOST_NODES; n++) {
            for (int k = 1; k < n; k++) {
                RunSummary run = elect(BULLY, n, List.of(k), without(n), n - 1);
                assertThat(run.messages()).isEqualTo((n - k) * (n - k) + n - 1);
                assertThat(run.delivered()).isEqualTo((n - k) * (n - k - 1) + n - 2);
            }
        }
        assertThat(elect(BULLY, 8, List.of(1), without(8), 7).sent())
                .isEqualTo(Map.of("ELECTION", 28L, "OK", 21L, "COORDINATOR", 7L));
    }

    @Test
    void bullyWithNobodyDeadDependsOnTheLowestStarter() {
        for (int n = 2; n <= MOST_NODES; n++) {
            int k = n / 2;
            assertThat(elect(BULLY, n, List.of(n, k), NetworkConditions.seeded(n), n)
                            .delivered())
                    .isEqualTo((n - k) * (n - k + 1) + n - 1);
        }
    }

    @Test
    void ringWithAnyOneDead() {
        for (int n = 3; n <= MOST_NODES; n++) {
            for (int dead = 1; dead <= n; dead++) {
                int starter = (dead + dead % (n - 1)) % n + 1;
                RunSummary run = elect(RING_ELECTION, n, List.of(starter), without(dead), dead == n ? n - 1 : n);
                assertThat(run.delivered()).isEqualTo(2L * (n - 1));
                assertThat(run.sent()).isEqualTo(Map.of("ELECTION", (long) n, "COORDINATOR", (long) n));
                assertThat(run.notices()).isEqualTo(2);
            }
        }
    }

    @Test
    void theLastNodeOfARingHasNobodyToDeliverTo() {
        assertThat(elect(RING_ELECTION, 2, List.of(1), without(2), 1).delivered())
                .isZero();
    }

    @Test
    void eachStarterOfARingCostsTwoLaps() {
        for (int n = 4; n <= MOST_NODES; n++) {
            assertThat(elect(RING_ELECTION, n, List.of(1, n / 2, n - 1), without(n), n - 1)
                            .delivered())
                    .isEqualTo(3 * 2L * (n - 1));
        }
    }

    @Test
    void changRobertsFromEveryStarter() {
        for (int n = 2; n <= MOST_NODES; n++) {
            for (int k = 1; k <= n; k++) {
                assertThat(elect(CHANG_ROBERTS, n, List.of(k), NetworkConditions.seeded(k), n)
                                .messages())
                        .isEqualTo(2 * n + (n - k));
            }
        }
    }

    /** Five nodes and a constant delay. Each timeout or notice takes one tick more than its hops. */
    @ParameterizedTest
    @CsvSource({"BULLY, 4001", "RING_ELECTION, 9001", "CHANG_ROBERTS, 13000"})
    void timesEachOfManyElections(ElectionAlgorithm algorithm, long ticks) {
        List<Long> times = new ArrayList<>();
        Simulator.run(
                ElectionExperiment.repeated(algorithm, 5, 3),
                NetworkConditions.seeded(1).withDelay(new Delay.Constant(Simulator.T)),
                (_, time) -> times.add(time),
                Observer.NONE);
        assertThat(times).containsExactly(ticks, ticks, ticks);
    }

    @ParameterizedTest
    @CsvSource({
        "BULLY, 2, 5", "BULLY, 8, 100", "BULLY, 1000, 1",
        "RING_ELECTION, 2, 5", "RING_ELECTION, 8, 100", "RING_ELECTION, 100000, 2",
        "CHANG_ROBERTS, 2, 5", "CHANG_ROBERTS, 8, 100", "CHANG_ROBERTS, 100000, 2"
    })
    void repeatedElectionsAllCostTheFormula(ElectionAlgorithm algorithm, int nodes, long elections) {
        ElectionExperiment experiment = ElectionExperiment.repeated(algorithm, nodes, elections);
        double each = experiment.formula().orElseThrow().value();
        RunSummary run = Simulator.run(experiment, NetworkConditions.seeded(1));
        assertThat(run.violations()).isEmpty();
        assertThat(experiment.completed()).isEqualTo(elections);
        assertThat((double) run.messages()).isEqualTo(each * (double) elections);
    }

    @Test
    void refusesWhatCannotRun() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ElectionExperiment.once(RING_ELECTION, 1, List.of(1)))
                .withMessage("ring-election needs at least 2 nodes, not 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ElectionExperiment.once(BULLY, 3, List.of(4)))
                .withMessageContaining("no node 4");
        assertThatIllegalArgumentException().isThrownBy(() -> ElectionExperiment.once(BULLY, 3, List.of()));
        assertThatIllegalArgumentException().isThrownBy(() -> ElectionExperiment.repeated(BULLY, 3, 0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Simulator.run(ElectionExperiment.once(BULLY, 3, List.of(1)), without(1)))
                .withMessageContaining("Node 1 is dead from the start");
    }
}
