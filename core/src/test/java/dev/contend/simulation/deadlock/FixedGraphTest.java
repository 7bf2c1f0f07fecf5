package dev.contend.simulation.deadlock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Violation;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(100)
class FixedGraphTest {
    static Stream<DeadlockStrategy> detectors() {
        return Stream.of(DeadlockStrategy.values()).filter(DeadlockStrategy::detects);
    }

    private static List<WaitForEdge> graph(int... ends) {
        return IntStream.range(0, ends.length / 2)
                .mapToObj(i -> new WaitForEdge(ends[2 * i], ends[2 * i + 1]))
                .toList();
    }

    private static Outcome examine(DeadlockStrategy strategy, List<WaitForEdge> waits) {
        return Outcome.of(DeadlockExperiment.waits(strategy, 0, waits), NetworkConditions.seeded(waits.size()));
    }

    /** Warshall's closure, which shares nothing with the detectors or the checker. */
    private static boolean[][] reach(int nodes, List<WaitForEdge> waits) {
        boolean[][] reach = new boolean[nodes + 1][nodes + 1];
        waits.forEach(wait -> reach[wait.waiter()][wait.holder()] = true);
        for (int via = 1; via <= nodes; via++) {
            for (int from = 1; from <= nodes; from++) {
                for (int to = 1; to <= nodes; to++) {
                    reach[from][to] |= reach[from][via] && reach[via][to];
                }
            }
        }
        return reach;
    }

    @ParameterizedTest
    @MethodSource("detectors")
    void findsJustTheNodesOnCyclesWithOneProbeForEachEdgeAndInitiation(DeadlockStrategy detector) {
        for (int nodes = 2; nodes <= 64; nodes++) {
            int all = nodes;
            SplittableRandom random = new SplittableRandom(nodes);
            List<WaitForEdge> waits = Stream.generate(
                            () -> new WaitForEdge(random.nextInt(all) + 1, random.nextInt(all) + 1))
                    .filter(wait -> wait.waiter() != wait.holder())
                    .limit(random.nextInt(1, 3 * nodes))
                    .distinct()
                    .toList();
            boolean[][] reach = reach(nodes, waits);
            Outcome outcome = examine(detector, waits);
            assertThat(outcome.broken()).isEmpty();
            assertThat(outcome.victims()).isEmpty();
            assertThat(outcome.count("falseDeadlocks")).isZero();
            assertThat(outcome.deadlocked())
                    .isEqualTo(IntStream.rangeClosed(1, nodes)
                            .filter(id -> reach[id][id])
                            .boxed()
                            .toList());
            long reachableEdges = IntStream.rangeClosed(1, nodes)
                    .mapToLong(id -> waits.stream()
                            .filter(wait -> wait.waiter() == id || reach[id][wait.waiter()])
                            .count())
                    .sum();
            assertThat(outcome.sent("PROBE"))
                    .isEqualTo(detector == DeadlockStrategy.CHANDY_MISRA_HAAS ? reachableEdges : 0);
        }
    }

    @Test
    void theProbeOfANodeThatHangsOffACycleGoesRoundOnce() {
        Outcome outcome = examine(DeadlockStrategy.CHANDY_MISRA_HAAS, graph(1, 2, 2, 3, 3, 2));
        assertThat(outcome.deadlocked()).isEqualTo(List.of(2, 3));
        assertThat(outcome.run().sent()).isEqualTo(Map.of("PROBE", 3L + 2 + 2));
    }

    @Test
    void probesDoNotMultiplyWherePathsMeet() {
        Outcome outcome = examine(DeadlockStrategy.CHANDY_MISRA_HAAS, graph(1, 2, 1, 3, 2, 4, 3, 4, 4, 5));
        assertThat(outcome.deadlocked()).isEqualTo(List.of());
        assertThat(outcome.run().sent()).isEqualTo(Map.of("PROBE", 5L + 2 + 2 + 1));
    }

    @Test
    void theOstrichMissesTheCycleAndTheCheckerNamesIt() {
        Outcome outcome = examine(DeadlockStrategy.OSTRICH, graph(1, 2, 2, 3, 3, 2));
        assertThat(outcome.deadlocked()).isEqualTo(List.of(2, 3));
        assertThat(outcome.run().violations())
                .map(Violation::details)
                .containsExactly("nodes 2, 3 wait for each other for ever: 2 -> 3, 3 -> 2");
        assertThat(examine(DeadlockStrategy.OSTRICH, graph(1, 2, 2, 3)).broken())
                .isEmpty();
    }

    @Test
    void refusesWhatItCannotExamine() {
        assertThatThrownBy(() -> examine(DeadlockStrategy.BANKER, graph(1, 2)))
                .hasMessageContaining("banker detects nothing");
        assertThatThrownBy(() -> examine(DeadlockStrategy.OSTRICH, graph(2, 2))).hasMessageContaining("for itself");
        assertThatThrownBy(() -> examine(DeadlockStrategy.OSTRICH, graph(0, 2))).hasMessageContaining("no node 0");
        assertThatThrownBy(() -> DeadlockExperiment.waits(DeadlockStrategy.OSTRICH, 2, graph(1, 3)))
                .hasMessageContaining("no node 3");
    }
}
