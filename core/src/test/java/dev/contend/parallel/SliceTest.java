package dev.contend.parallel;

import static dev.contend.parallel.Assignment.BLOCK;
import static dev.contend.parallel.Assignment.LEAST_PARTITION;
import static dev.contend.parallel.Expression.constant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SliceTest {
    /** jqwik does not read JUnit's annotation. */
    private static final Duration LIMIT = Duration.ofSeconds(60);

    private static final int MARGIN = 3 * BLOCK;

    @Provide
    Arbitrary<Integer> lengths() {
        return Arbitraries.oneOf(
                Arbitraries.integers().between(0, 9),
                Arbitraries.of(BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK, 2 * BLOCK + 1, LEAST_PARTITION + 1),
                Arbitraries.integers().between(LEAST_PARTITION, 4 * LEAST_PARTITION));
    }

    @Provide
    Arbitrary<Integer> shifts() {
        return Arbitraries.oneOf(
                Arbitraries.integers().between(-4, 4),
                Arbitraries.of(-BLOCK - 1, -BLOCK, 1 - BLOCK, BLOCK - 1, BLOCK, BLOCK + 1),
                Arbitraries.integers().between(-MARGIN, MARGIN));
    }

    @Property(seed = "1", tries = 200)
    void equalsReadingFirstAndWritingAfterwards(
            @ForAll("lengths") int length,
            @ForAll("shifts") int first,
            @ForAll("shifts") int second,
            @ForAll @IntRange(min = 1, max = 5) int workers) {
        check(
                length,
                first,
                second,
                a -> assertTimeoutPreemptively(LIMIT, () -> {
                    Expression<long[]> left = Slice.of(a, MARGIN + first, MARGIN + first + length);
                    Expression<long[]> right = Slice.of(a, MARGIN + second, MARGIN + second + length);
                    Slice.of(a, MARGIN, MARGIN + length)
                            .assign(
                                    Workers.onDemand(workers),
                                    left.minus(constant(3L).times(right)));
                }));
    }

    @Test
    void theLawCatchesThePlainLoop() {
        assertThatThrownBy(() -> check(5, -1, 1, a -> {
                    for (int i = MARGIN; i < MARGIN + 5; i++) {
                        a[i] = a[i - 1] - 3 * a[i + 1];
                    }
                }))
                .isInstanceOf(AssertionError.class);
    }

    private static void check(int length, int first, int second, Consumer<long[]> statement) {
        long[] actual = new SplittableRandom(length).longs(length + 2L * MARGIN).toArray();
        long[] expected = actual.clone();
        for (int i = MARGIN; i < MARGIN + length; i++) {
            expected[i] = actual[i + first] - 3 * actual[i + second];
        }
        statement.accept(actual);
        assertThat(Arrays.mismatch(actual, expected))
                .as("the first wrong index")
                .isEqualTo(-1);
    }

    @Test
    void everyOperatorWorksOnEveryType() throws Exception {
        int[] ints = {8, 20, -7};
        long[] longs = {8, 20, -7};
        double[] doubles = {8, 20, -7};
        allOperators(Slice.of(ints, 0, 3), Slice.of(new int[] {0, 1, 2, 3}, 1, 4), constant(2));
        allOperators(Slice.of(longs, 0, 3), Slice.of(new long[] {0, 1, 2, 3}, 1, 4), constant(2L));
        allOperators(Slice.of(doubles, 0, 3), Slice.of(new double[] {0, 1, 2, 3}, 1, 4), constant(2.0));
        assertThat(ints).containsExactly(3, 21, -7);
        assertThat(longs).containsExactly(3, 21, -7);
        assertThat(doubles).containsExactly(3.5, 21, -7);
    }

    private static <A> void allOperators(Slice<A> a, Slice<A> b, Expression<A> two) throws InterruptedException {
        a.assign(a.plus(b).times(b).minus(two).dividedBy(two));
    }

    @Test
    void everyOperatorTakesAConstantOrASliceOnEitherSide() throws Exception {
        int[] ints = {1, 2, 4};
        long[] longs = {1, 2, 4};
        double[] doubles = {1, 2, 4};
        allSides(Slice.of(ints, 0, 3), constant(8));
        allSides(Slice.of(longs, 0, 3), constant(8L));
        allSides(Slice.of(doubles, 0, 3), constant(8.0));
        assertThat(ints).containsExactly(199, 166, 148);
        assertThat(longs).containsExactly(199, 166, 148);
        assertThat(doubles).containsExactly(199, 166, 148);
    }

    /** {@code 8 * (8 + 8 / a + 8) + (8 - a) * a / a - a + a} */
    private static <A> void allSides(Slice<A> a, Expression<A> eight) throws InterruptedException {
        a.assign(eight.times(eight.plus(eight.dividedBy(a)).plus(eight))
                .plus(eight.minus(a).times(a).dividedBy(a))
                .minus(a)
                .plus(a));
    }

    @Test
    void aConstantFillsTheSliceAndNothingElse() throws Exception {
        int[] a = new int[4];
        Slice.of(a, 1, 3).assign(constant(5));
        assertThat(a).containsExactly(0, 5, 5, 0);
    }

    @Test
    void refusesBadInput() {
        int[] a = new int[4];
        assertThatThrownBy(() -> Slice.of(a, 2, 5)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> Slice.of(a, 2, 1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> Slice.of(a, 0, 2).plus(Slice.of(a, 0, 3))).hasMessageContaining("2 and 3");
        assertThatThrownBy(() -> Slice.of(a, 0, 2).assign(Slice.of(a, 0, 3))).hasMessageContaining("2 and 3");
        assertThatThrownBy(() -> Slice.of(a, 0, 2).assign(constant(1).dividedBy(Slice.of(a, 2, 4))))
                .isInstanceOf(ArithmeticException.class);
    }
}
