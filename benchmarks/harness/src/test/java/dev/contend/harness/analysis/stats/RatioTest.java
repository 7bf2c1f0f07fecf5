package dev.contend.harness.analysis.stats;

import static dev.contend.harness.model.Samples.metric;
import static dev.contend.harness.model.Samples.paired;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RatioTest {
    private static final int TRIALS = 4000;

    private final Random random = new Random(1);

    @Test
    void pairsForksByHeatInAnyOrder() {
        // The pairs' logarithms to base 2 are 1, 2 and 3, and t(0.975, 2) is 4.302653.
        var bottom = paired(Direction.HIGHER, 10, 300, 7);
        var reversed = Metric.of(
                bottom.name(), bottom.unit(), bottom.better(), bottom.forks().reversed());
        var ratio = Ratio.of(paired(Direction.HIGHER, 20, 1200, 56), reversed).estimate();
        assertThat(ratio.value()).isCloseTo(4, within(1e-9));
        assertThat(ratio.high()).isCloseTo(4 * Math.pow(2, 4.302653 / Math.sqrt(3)), within(1e-4));
    }

    @Test
    void aSummaryOfTheForksGivesTheSameIntervalAsTheForks() {
        Metric top = alone(20, 23, 21, 26);
        Metric bottom = alone(10, 12, 9);
        var summary = new Metric(top.name(), top.unit(), top.better(), top.estimate(), List.of(), 4, 0);
        assertThat(Ratio.of(summary, bottom).estimate().low())
                .isCloseTo(Ratio.of(top, bottom).estimate().low(), within(1e-6));
    }

    @Test
    void forksThatRanApartGetWelchsInterval() {
        // Logarithms 1, 2, 3 and 0, 4: squared errors of 1/3 and 4.
        var ratio = Ratio.of(alone(Math.E, Math.exp(2), Math.exp(3)), alone(1, Math.exp(4)));
        assertThat(ratio.log()).isCloseTo(0, within(1e-12));
        assertThat(ratio.standardError()).isCloseTo(Math.sqrt(13 / 3.0), within(1e-12));
        assertThat(ratio.degreesOfFreedom()).isCloseTo(338 / 289.0, within(1e-12));
    }

    @Test
    void forksThatShareOnlySomeHeatsAreNotPaired() {
        assertThat(Ratio.of(paired(Direction.HIGHER, 2, 4, 6), paired(Direction.HIGHER, 1, 2)))
                .isEqualTo(Ratio.of(alone(2, 4, 6), alone(1, 2)));
    }

    @Test
    void oneForkGivesNoIntervalAndNoTie() {
        for (var ratio : List.of(
                Ratio.of(alone(3), alone(3, 3)), Ratio.of(paired(Direction.LOWER, 3), paired(Direction.LOWER, 3)))) {
            assertThat(ratio.estimate().value()).isCloseTo(1, within(1e-12));
            assertThat(ratio.estimate().hasInterval()).isFalse();
            assertThat(ratio.isTie()).isFalse();
        }
    }

    @Test
    void equalConstantsTie() {
        assertThat(Ratio.of(alone(14, 14, 14), alone(14, 14)).isTie()).isTrue();
        assertThat(Ratio.of(alone(15, 15, 15), alone(14, 14)).isTie()).isFalse();
    }

    @Test
    void aScoreOfZeroGivesARatioWithoutAnInterval() {
        assertThat(Ratio.of(alone(0, 2), alone(1, 1)).estimate()).isEqualTo(Estimate.withoutInterval(1));
        assertThat(Ratio.of(alone(1, 1), alone(0, 0)).estimate().value()).isInfinite();
    }

    @Test
    void pairedIntervalsCoverTheTruthDespiteDrift() {
        assertThat(coverage(2, () -> pairedRatio(2, 3, 0.05))).isBetween(0.94, 0.96);
    }

    @Test
    void welchsIntervalsCoverTheTruthDespiteUnequalNoise() {
        assertThat(coverage(2, () -> Ratio.of(alone(noisy(2, 5, 0.3)), alone(noisy(1, 10, 0.05)))))
                .isBetween(0.935, 0.965);
    }

    @Test
    void intervalsOfAGeometricMeanCoverTheTruth() {
        assertThat(coverage(
                        2,
                        () -> Ratio.geometricMean(
                                List.of(pairedRatio(0.5, 5, 0.02), pairedRatio(1, 5, 0.1), pairedRatio(16, 5, 0.2)))))
                .isBetween(0.935, 0.97);
    }

    @Test
    void theCoverageCheckCatchesNormalIntervalsOnFewForks() {
        assertThat(coverage(2, () -> {
                    var ratio = pairedRatio(2, 3, 0.05);
                    return new Ratio(ratio.log(), ratio.standardError(), 1000);
                }))
                .isLessThan(0.9);
    }

    private static double coverage(double truth, Supplier<Ratio> experiment) {
        long covered = Stream.generate(experiment)
                .limit(TRIALS)
                .map(Ratio::estimate)
                .filter(ratio -> ratio.low() <= truth && truth <= ratio.high())
                .count();
        return (double) covered / TRIALS;
    }

    private Ratio pairedRatio(double truth, int forks, double noise) {
        double[] machine = noisy(1, forks, 0.3);
        double[] top = Arrays.stream(machine)
                .map(speed -> noisy(speed * truth, 1, noise)[0])
                .toArray();
        double[] bottom =
                Arrays.stream(machine).map(speed -> noisy(speed, 1, noise)[0]).toArray();
        return Ratio.of(paired(Direction.HIGHER, top), paired(Direction.HIGHER, bottom));
    }

    private double[] noisy(double centre, int forks, double noise) {
        return IntStream.range(0, forks)
                .mapToDouble(_ -> centre * Math.exp(noise * random.nextGaussian()))
                .toArray();
    }

    private static Metric alone(double... scores) {
        return metric(Metric.PRIMARY, "ops/us", Direction.HIGHER, scores);
    }
}
