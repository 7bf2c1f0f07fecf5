package dev.contend.simulation.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import dev.contend.testing.Searches;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ExhaustiveSearchTest {
    private static ExhaustiveSearch search(MutexAlgorithm algorithm, NetworkConditions conditions, Integer... askers) {
        return ExhaustiveSearch.of(Searches.requests(algorithm, algorithm::newNode, askers.length, askers), conditions);
    }

    /** Two requests, two deliveries of them, and two of the replies: nothing shorter lets two in. */
    @Test
    void theTraceIsAShortestOne() {
        Counterexample found = search(MutexAlgorithm.LAMPORT, Searches.SOUND.reordering(), 1, 2)
                .run()
                .counterexample()
                .orElseThrow();
        assertThat(found.schedule()).hasSize(6);
        assertThat(found.steps().getLast()).contains("receives", "reports ENTERED");
    }

    @Test
    void aSearchThatALimitEndsIsNoPass() {
        ExhaustiveSearch search = search(MutexAlgorithm.RICART_AGRAWALA, Searches.SOUND, 1, 2, 3);
        long all = search.run().states();
        assertThat(search.withMostStates(all).run().passed()).isTrue();
        assertThat(search.withMostStates(all - 1).run().passed()).isFalse();
        assertThat(search.withMostBytes(50_000).run().limit().orElseThrow()).contains("memory");
    }

    @Test
    void refusesWhatItCouldCoverOnlyInPart() {
        assertThatThrownBy(
                        ExhaustiveSearch.of(
                                () -> new MutexExperiment(MutexAlgorithm.RAYMOND, 3, new MutexLoad.Low(2), 1),
                                Searches.SOUND)::run)
                .hasMessageContaining("at random");
        assertThatThrownBy(search(MutexAlgorithm.RAYMOND, Searches.SOUND, 1, 2).after(List.of("2:1"))::run)
                .hasMessageContaining("'2:1', is not possible");
    }

    @Test
    void trapsAreTheStatesThatCanReachOnlyEachOther() {
        var random = new SplittableRandom(1);
        for (int round = 0; round < 500; round++) {
            int count = random.nextInt(1, 10);
            var graph = new ProgressGraph();
            boolean[][] reaches = new boolean[count][count];
            for (int from = 0; from < count; from++) {
                for (int target : random.ints(random.nextInt(3), 0, count).toArray()) {
                    graph.add(target);
                    reaches[from][target] = true;
                }
                graph.finishState();
            }
            for (int via = 0; via < count; via++) {
                for (boolean[] row : reaches) {
                    for (int to = 0; to < count; to++) {
                        row[to] |= row[via] && reaches[via][to];
                    }
                }
            }
            assertThat(graph.traps().stream().toArray())
                    .isEqualTo(IntStream.range(0, count)
                            .filter(from -> reaches[from][from]
                                    && IntStream.range(0, count)
                                            .allMatch(to -> !reaches[from][to] || reaches[to][from]))
                            .toArray());
        }
    }

    @Test
    void statesComeBackAsTheyWentIn() {
        var random = new SplittableRandom(2);
        var states = new StateSet(2);
        for (int number = 0; number < 5000; number++) {
            var state = new GlobalState(2);
            state.locals[1] = number;
            state.struck = random.nextInt() >>> random.nextInt(1, 32);
            for (int left = random.nextInt(90); left > 0; left--) {
                state.pending.add(new Pending(Pending.Kind.RETURN, 16, 1, random.nextInt(1 << 20), random.nextInt(99)));
            }
            assertThat(states.add(state)).isEqualTo(number);
            assertThat(states.get(number).pending).isEqualTo(state.pending);
            assertThat(states.get(number).struck).isEqualTo(state.struck);
            assertThat(states.add(states.get(number / 2))).isEqualTo(number / 2);
        }
    }

    @Test
    void fingerprintsTellApartWhatBehavesDifferently() {
        List<Integer> shared = new ArrayList<>();
        List<Supplier<Object>> values = List.of(
                () -> 1,
                () -> 1L,
                () -> 1.0,
                () -> "1",
                () -> new int[] {1},
                () -> new int[] {1, 0},
                () -> List.of(1, 2),
                () -> List.of(2, 1),
                () -> Map.of(1, 2),
                () -> Map.of(2, 1),
                () -> new AtomicInteger(1),
                () -> new AtomicInteger(2),
                () -> new Random(1),
                () -> new Random(2),
                () -> Optional.of(1),
                Optional::empty,
                BitSet::new,
                () -> BitSet.valueOf(new long[] {1}),
                () -> new Object[] {shared, shared},
                () -> new Object[] {new ArrayList<>(), new ArrayList<>()});
        assertThat(values).map(value -> Fingerprint.of(value.get())).doesNotHaveDuplicates();
        assertThat(values).allMatch(value -> Fingerprint.of(value.get()).equals(Fingerprint.of(value.get())));
    }
}
