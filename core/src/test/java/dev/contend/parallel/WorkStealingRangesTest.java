package dev.contend.parallel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkStealingRangesTest {
    private static final double GOLDEN_RATIO = 1.618;

    @ParameterizedTest
    @ValueSource(doubles = {GOLDEN_RATIO, 1 / GOLDEN_RATIO})
    void twoWorkersSplitTheFibExampleAlmostEvenlyInEitherOrder(double growth) {
        var shares = new WorkStealingRanges(8, 2);
        double[] clocks = new double[2];
        var taken = new ArrayList<Integer>();
        for (int i = 0; i < 8; i++) {
            int free = clocks[0] <= clocks[1] ? 0 : 1;
            taken.add(shares.take(free));
            clocks[free] += Math.pow(growth, taken.getLast());
        }
        assertThat(taken).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7);
        assertThat(shares.take(0)).isEqualTo(WorkStealingRanges.NONE);
        assertThat((clocks[0] + clocks[1]) / Math.max(clocks[0], clocks[1])).isGreaterThan(1.9);
    }
}
