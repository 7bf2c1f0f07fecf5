package dev.contend.harness.report.answer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForkWarningsTest {
    private static final int TRIALS = 500;

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"1, 3", "1, 5", "1, 100", "2, 5", "3, 10", "5, 1", "5, 5", "10, 20"})
    void plainNoiseSeldomRaisesAnAlarm(int forks, int iterations) {
        for (double noise : new double[] {0.02, 0.2}) {
            assertThat(rate("", () -> {
                        double[] levels = random.doubles(forks)
                                .map(_ -> Math.exp(noise * random.nextGaussian()))
                                .toArray();
                        return metric(Direction.LOWER, forks, iterations, noise, (fork, _) -> levels[(int) fork]);
                    }))
                    .as("noise %s", noise)
                    .isLessThan(0.02);
        }
    }

    @Test
    void findsWarmingUpInAnyShapeAndDirection() {
        assertThat(rate("warming", () -> metric(Direction.LOWER, 3, 10, 0.02, (_, at) -> 1.2 - 0.02 * at)))
                .isGreaterThan(0.95);
        assertThat(rate("warming", () -> metric(Direction.LOWER, 3, 5, 0.02, (_, at) -> at == 0 ? 1.3 : 1)))
                .isGreaterThan(0.95);
        assertThat(rate("warming", () -> metric(Direction.HIGHER, 1, 10, 0.02, (_, at) -> 1 - 0.4 / (at + 1))))
                .isGreaterThan(0.95);
    }

    @Test
    void slowingDownOrAGainTooSmallToMatterIsNoWarmingUp() {
        assertThat(rate("warming", () -> metric(Direction.HIGHER, 3, 10, 0.02, (_, at) -> 1.2 - 0.02 * at)))
                .isZero();
        assertThat(rate("warming", () -> metric(Direction.HIGHER, 3, 10, 0.001, (_, at) -> 1 + 0.002 * at)))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({"3, 10", "10, 200"})
    void findsTwoModesAmongIterations(int forks, int iterations) {
        assertThat(rate(
                        "two modes",
                        () -> metric(Direction.LOWER, forks, iterations, 0.02, (_, at) -> at % 3 == 1 ? 1.3 : 1)))
                .isGreaterThan(0.95);
    }

    @Test
    void findsTwoModesAmongForks() {
        assertThat(ForkWarnings.of(metric(Direction.LOWER, 6, 5, 0, (fork, _) -> fork < 2 ? 1 : 1.3)))
                .containsExactly("two modes: 2 forks near 100 and 4 near 130 ns/op");
        assertThat(rate("two modes", () -> metric(Direction.LOWER, 6, 5, 0.02, (fork, _) -> fork < 2 ? 1 : 1.3)))
                .isGreaterThan(0.95);
    }

    @Test
    void constantsZerosAndOneOutlierGiveNoWarning() {
        assertThat(ForkWarnings.of(metric(Direction.LOWER, 3, 5, 0, (_, _) -> 1)))
                .isEmpty();
        assertThat(ForkWarnings.of(metric(Direction.LOWER, 3, 5, 0, (_, at) -> 4 - at)))
                .isEmpty();
        assertThat(ForkWarnings.of(metric(Direction.LOWER, 1, 20, 0.01, (_, at) -> at == 9 ? 3 : 1)))
                .isEmpty();
    }

    private static double rate(String phrase, Supplier<Metric> metrics) {
        return Stream.generate(metrics)
                .limit(TRIALS)
                .mapToInt(metric -> ForkWarnings.of(metric).stream().anyMatch(text -> text.contains(phrase)) ? 1 : 0)
                .average()
                .orElseThrow();
    }

    /** @param shape of the fork and the iteration */
    private Metric metric(Direction better, int forks, int iterations, double noise, DoubleBinaryOperator shape) {
        List<ForkScore> scores = new ArrayList<>();
        for (int fork = 0; fork < forks; fork++) {
            var values = new ArrayList<Double>();
            for (int at = 0; at < iterations; at++) {
                values.add(100 * shape.applyAsDouble(fork, at) * Math.exp(noise * random.nextGaussian()));
            }
            scores.add(new ForkScore(
                    values.stream().mapToDouble(value -> value).average().orElseThrow(), values, null));
        }
        return Metric.of(Metric.PRIMARY, "ns/op", better, scores);
    }
}
