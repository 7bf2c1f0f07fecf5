package dev.contend.simulation.mutex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.simulation.Delay;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Observer;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;

/** The textbook's counts, for every N from 2 to 64. */
@Timeout(100)
class MutexCountsTest {
    private static final int MOST_NODES = 64;

    private static double perEntry(MutexAlgorithm algorithm, int nodes, MutexLoad load, double hold) {
        MutexExperiment experiment = new MutexExperiment(algorithm, nodes, load, hold);
        RunSummary run = Simulator.run(experiment, NetworkConditions.seeded(nodes));
        assertThat(run.violations()).isEmpty();
        assertThat(experiment.completed()).isEqualTo(load.entries());
        assertThat(run.delivered()).isGreaterThanOrEqualTo(run.messages() - 1);
        double counted = (double) run.messages() / load.entries();
        experiment
                .formula()
                .ifPresent(formula -> assertThat(counted)
                        .as("%s on %d nodes under %s, against %s", algorithm, nodes, load, formula)
                        .isCloseTo(formula.value(), withinPercentage(formula.exact() ? 1e-9 : 3)));
        return counted;
    }

    private static void exactly(MutexAlgorithm algorithm, IntFunction<Integer> expected) {
        for (int n = 2; n <= MOST_NODES; n++) {
            assertThat(perEntry(algorithm, n, new MutexLoad.Low(20), 1)).isEqualTo((double) expected.apply(n));
            assertThat(perEntry(algorithm, n, new MutexLoad.High(2L * n + 1), 1))
                    .isEqualTo((double) expected.apply(n));
        }
    }

    private static void near(double counted, double expected) {
        assertThat(counted).isCloseTo(expected, withinPercentage(3));
    }

    private static double script(MutexAlgorithm algorithm, int nodes, int... requesters) {
        List<MutexLoad.Request> requests = IntStream.range(0, requesters.length)
                .mapToObj(i -> new MutexLoad.Request(requesters[i], 100.0 * i))
                .toList();
        return perEntry(algorithm, nodes, new MutexLoad.Script(requests), 1) * requesters.length;
    }

    @Test
    void thePermissionAlgorithmsAreExactAtAnyLoad() {
        exactly(MutexAlgorithm.CENTRAL, _ -> 3);
        exactly(MutexAlgorithm.RICART_AGRAWALA, n -> 2 * (n - 1));
        exactly(MutexAlgorithm.LAMPORT, n -> 3 * (n - 1));
    }

    @Test
    void theTokenRingTakesOneAtHighLoadAndAnyNumberWhenIdle() {
        for (int n = 2; n <= MOST_NODES; n++) {
            assertThat(perEntry(MutexAlgorithm.TOKEN_RING, n, new MutexLoad.High(3L * n + 1), 1))
                    .isEqualTo(1);
            assertThat(script(MutexAlgorithm.TOKEN_RING, n, 1, 1, 1)).isGreaterThan(130);
        }
    }

    @Test
    void maekawaTakesThreeForEachOtherMemberOfTheQuorum() {
        for (int n = 2; n <= MOST_NODES; n++) {
            int width = (int) Math.ceil(Math.sqrt(n));
            for (int node = 0; node < n; node++) {
                int self = node;
                long quorum = IntStream.range(0, n)
                        .filter(other -> other / width == self / width || other % width == self % width)
                        .count();
                assertThat(script(MutexAlgorithm.MAEKAWA, n, node + 1)).isEqualTo(3.0 * (quorum - 1));
            }
            assertThat(perEntry(MutexAlgorithm.MAEKAWA, n, new MutexLoad.Low(600), 1))
                    .isPositive();
        }
    }

    @Test
    void suzukiKasamiTakesNOrNothing() {
        for (int n = 2; n <= MOST_NODES; n++) {
            assertThat(script(MutexAlgorithm.SUZUKI_KASAMI, n, 1, 1)).isZero();
            assertThat(script(MutexAlgorithm.SUZUKI_KASAMI, n, n, n)).isEqualTo(n);
            near(perEntry(MutexAlgorithm.SUZUKI_KASAMI, n, new MutexLoad.Low(20_000 / n), 1), n - 1);
            // Long enough inside for a request to arrive, or the holder would often go again.
            near(perEntry(MutexAlgorithm.SUZUKI_KASAMI, n, new MutexLoad.High(200), 2), n);
        }
    }

    @Test
    void raymondTakesTwiceTheDistanceOrAboutFour() {
        for (int n = 2; n <= MOST_NODES; n++) {
            int depth = 31 - Integer.numberOfLeadingZeros(n);
            assertThat(script(MutexAlgorithm.RAYMOND, n, n)).isEqualTo(2 * depth);
            assertThat(perEntry(MutexAlgorithm.RAYMOND, n, new MutexLoad.Low(n < 8 ? 20_000 : 4_000), 1))
                    .isPositive();
            near(perEntry(MutexAlgorithm.RAYMOND, n, new MutexLoad.High(100L * n), 2), 4.0 * (n - 1) / n);
        }
    }

    @Test
    void naimiTrehelTakesTheHarmonicNumber() {
        double harmonic = 0;
        for (int n = 2; n <= MOST_NODES; n++) {
            harmonic += 1.0 / (n - 1);
            near(perEntry(MutexAlgorithm.NAIMI_TREHEL, n, new MutexLoad.Low(n < 8 ? 20_000 : 5_000), 1), harmonic);
        }
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({
        "CENTRAL, 2",
        "RICART_AGRAWALA, 1",
        "TOKEN_RING, 1",
        "LAMPORT, 1",
        "SUZUKI_KASAMI, 1",
        "NAIMI_TREHEL, 1"
    })
    void theHandOverTakesItsHops(MutexAlgorithm algorithm, int hops) {
        assertThat(handOvers(algorithm, new MutexLoad.High(50))).containsOnly(hops * Simulator.T);
    }

    @Test
    void theHandOverOfAQuorumOrTreeDependsOnWhoIsNext() {
        // Nodes 5 and 9 share only other voters, and are three edges apart in the tree.
        MutexLoad pair = new MutexLoad.Script(List.of(new MutexLoad.Request(5, 0), new MutexLoad.Request(9, 10)));
        assertThat(handOvers(MutexAlgorithm.MAEKAWA, pair)).containsExactly(2 * Simulator.T);
        assertThat(handOvers(MutexAlgorithm.RAYMOND, pair)).containsExactly(3 * Simulator.T);
    }

    private static List<Long> handOvers(MutexAlgorithm algorithm, MutexLoad load) {
        List<Long> times = new ArrayList<>();
        Simulator.run(
                new MutexExperiment(algorithm, 9, load, 20),
                NetworkConditions.seeded(1).withDelay(new Delay.Constant(Simulator.T)),
                (name, time) -> {
                    if (name.equals(MutexExperiment.HAND_OVER)) {
                        times.add(time);
                    }
                },
                Observer.NONE);
        return times;
    }
}
