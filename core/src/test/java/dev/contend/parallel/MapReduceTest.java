package dev.contend.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MapReduceTest {
    /** jqwik does not read JUnit's annotation. */
    private static final Duration LIMIT = Duration.ofSeconds(60);

    @Provide
    Arbitrary<Partitioning> partitionings() {
        return Arbitraries.oneOf(
                Arbitraries.of(Partitioning.balanced()),
                Arbitraries.of(Partitioning.equalShares()),
                Arbitraries.of(1, 2, 3, 7, 64, Integer.MAX_VALUE).map(Partitioning::chunksOf));
    }

    @Property(seed = "1", tries = 150)
    void equalsTheSequentialFold(
            @ForAll @Size(max = 300) List<Integer> data,
            @ForAll @IntRange(min = 1, max = 9) int workers,
            @ForAll boolean pooled,
            @ForAll("partitionings") Partitioning partitioning) {
        assertTimeoutPreemptively(LIMIT, () -> {
            try (WorkerPool pool = Workers.pool(pooled ? workers : 1)) {
                checkAgainstTheFold(
                        data,
                        MapReduce.of(data)
                                .on(pooled ? pool : Workers.onDemand(workers))
                                .partitioned(partitioning));
            }
        });
    }

    /** Concatenation, "the first" and "the last" are associative, and none of them is commutative. */
    private static void checkAgainstTheFold(List<Integer> data, MapReduce<Integer> chain) throws InterruptedException {
        String folded = join(data);
        MapReduce<String> words = chain.map(n -> n + ",");

        assertThat(words.reduce(">", String::concat)).isEqualTo(">" + folded);
        assertThat(words.reduce(String::concat)).isEqualTo(Optional.of(folded).filter(_ -> !data.isEmpty()));
        assertThat(words.apply(_ -> {}).time(_ -> {}).collect(Collectors.joining()))
                .isEqualTo(folded);
        assertThat(chain.mapPartitions(part -> join(part.elements())).reduce("", String::concat))
                .isEqualTo(folded);
        assertThat(words.mapPartitions(part -> String.join("", part.elements()))
                        .mapPartitions(part -> String.join("", part.elements()))
                        .reduce("", String::concat))
                .isEqualTo(folded);
        assertThat(chain.toList()).isEqualTo(data);
        assertThat(chain.collect(Collectors.toSet())).isEqualTo(Set.copyOf(data));
        assertThat(chain.reduceToLong(n -> n, 7, Long::sum))
                .isEqualTo(7 + data.stream().mapToLong(n -> n).sum());
        assertThat(chain.reduceToLong(n -> n, 7, (_, last) -> last))
                .isEqualTo(data.isEmpty() ? 7 : (long) data.getLast());
        assertThat(chain.reduceToDouble(n -> n, 7, (_, last) -> last))
                .isEqualTo(data.isEmpty() ? 7 : (double) data.getLast());
        assertThat(chain.reduceToDouble(n -> n, 7, (first, _) -> first)).isEqualTo(7);
    }

    private static String join(List<Integer> numbers) {
        var text = new StringBuilder();
        numbers.forEach(n -> text.append(n).append(','));
        return text.toString();
    }

    @Test
    void emptyInputGivesTheInitialValue() throws Exception {
        checkAgainstTheFold(List.of(), MapReduce.range(5, 5));
    }

    @Test
    void theLawCatchesAChainThatSwapsTwoElements() {
        MapReduce<Integer> planted = MapReduce.range(0, 4).map(n -> n ^ 1);
        assertThatThrownBy(() -> checkAgainstTheFold(List.of(0, 1, 2, 3), planted))
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void theClassicExample() throws Exception {
        assertThat(MapReduce.range(34, 42)
                        .on(Workers.onDemand(2))
                        .map(MapReduceTest::fib)
                        .reduce(0L, Long::sum))
                .isEqualTo(424_266_972L);
    }

    private static long fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }

    @Test
    void aFunctionLearnsItsIndexAndHasItsWorkerIdToItself() throws Exception {
        var busy = new AtomicIntegerArray(3);
        List<Integer> indices = MapReduce.range(100, 5_100)
                .on(Workers.onDemand(3))
                .map((n, index, worker) -> {
                    assertThat(busy.getAndSet(worker, 1)).isZero();
                    assertThat(n).isEqualTo(100 + index);
                    busy.set(worker, 0);
                    return index;
                })
                .toList();
        assertThat(indices).isEqualTo(IntStream.range(0, 5_000).boxed().toList());
    }

    @Test
    void cutsWhereThePartitioningSays() throws Exception {
        MapReduce<String> bounds =
                MapReduce.range(0, 10).on(Workers.onDemand(3)).mapPartitions(part -> part.from() + "-" + part.to());
        assertThat(bounds.partitioned(Partitioning.equalShares()).toList()).containsExactly("0-4", "4-7", "7-10");
        assertThat(bounds.partitioned(Partitioning.chunksOf(4)).toList()).containsExactly("0-4", "4-8", "8-10");
        assertThat(bounds.toList()).hasSize(10);
    }

    @Test
    void cutsTheLongestRangeWithoutOverflow() throws Exception {
        MapReduce<Partition<Integer>> parts =
                MapReduce.range(0, Integer.MAX_VALUE).mapPartitions(part -> part);
        for (Partitioning partitioning : List.of(Partitioning.balanced(), Partitioning.chunksOf(2_000_000_000))) {
            assertThat(parts.partitioned(partitioning)
                            .reduceToLong(part -> part.elements().size(), 0, Long::sum))
                    .isEqualTo(Integer.MAX_VALUE);
        }
    }

    @Test
    void marksAndViewsComeBetweenTheSteps() throws Exception {
        List<String> log = Collections.synchronizedList(new ArrayList<>());
        var times = new ArrayList<Duration>();
        int sum = MapReduce.of(List.of(1, 2))
                .time(took -> {
                    log.add("mapped");
                    times.add(took);
                })
                .map(n -> {
                    Thread.sleep(10);
                    log.add("map");
                    return 10 * n;
                })
                .time(_ -> log.add("reduced"))
                .apply(values -> log.add(values.toString()))
                .reduce(0, (a, b) -> {
                    log.add("reduce");
                    return a + b;
                });
        assertThat(sum).isEqualTo(30);
        assertThat(log).containsExactly("map", "map", "mapped", "[10, 20]", "reduce", "reduce", "reduced");
        assertThat(times.getFirst()).isGreaterThanOrEqualTo(Duration.ofMillis(10));
    }

    @Test
    void aResultIsNoViewOfTheDataAndEachRunReadsItAfresh() throws Exception {
        var data = new ArrayList<>(List.of(1, 2));
        MapReduce<Integer> chain = MapReduce.of(data);
        List<Integer> before = chain.toList();
        data.add(3);
        assertThat(before).containsExactly(1, 2);
        assertThat(chain.toList()).containsExactly(1, 2, 3);
        assertThat(MapReduce.of(new TreeSet<>(data).reversed()).toList()).containsExactly(3, 2, 1);
    }

    @Test
    void refusesBadInput() {
        assertThatThrownBy(() -> MapReduce.range(2, 1)).hasMessageContaining("runs backwards");
        assertThatThrownBy(() -> MapReduce.range(-2, Integer.MAX_VALUE)).hasMessageContaining("too long");
        assertThatThrownBy(() -> Partitioning.chunksOf(0)).hasMessageContaining("at least 1");
        assertThatThrownBy(() -> Workers.onDemand(0)).hasMessageContaining("from 1 to");
        assertThatThrownBy(() -> Workers.pool(-1)).hasMessageContaining("from 1 to");
        assertThatThrownBy(() -> MapReduce.range(0, 1).map(_ -> null).reduce((a, _) -> a))
                .hasMessageContaining("is null");
    }
}
