package dev.contend.harness.analysis.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class TrendFinderTest {
    @Test
    void aRegressionThatWasMendedIsNamedButDoesNotFail() {
        Trend trend = trend(60, 0.01, i -> i >= 25 && i < 30 ? 1.2 : 1);

        assertThat(changes(trend)).containsExactly("STEP 24..25 worse", "STEP 29..30 better");
        assertThat(trend.overall()).isNull();
    }

    @Test
    void twoStepsTheSameWayStayTwo() {
        assertThat(changes(trend(45, 0.01, i -> i < 15 ? 1 : i < 30 ? 1.1 : 1.21)))
                .containsExactly("STEP 14..15 worse", "STEP 29..30 worse");
    }

    @Test
    void clearStepsBelowTheThresholdAddUpToADrift() {
        Trend trend = trend(50, 0, i -> Math.pow(1.02, Math.floorDiv(i, 10)));

        assertThat(changes(trend)).containsExactly("DRIFT 9..40 worse");
        assertThat(trend.changes().getFirst().share().value()).isBetween(0.082, 0.083);
        assertThat(trend.endsWorse()).isTrue();
    }

    @Test
    void aDriftAndALaterStepAreToldApart() {
        assertThat(changes(trend(70, 0.001, i -> i >= 55 ? 0.8 : Math.pow(1.01, Math.clamp(i - 10, 0, 20)))))
                .containsExactly("DRIFT 10..30 worse", "STEP 54..55 better");
    }

    @Test
    void oneOutlierNeitherMakesNorHidesAStep() {
        assertThat(changes(trend(20, 0.01, i -> i == 19 ? 5 : 1))).isEmpty();
        Trend trend = trend(20, 0.01, i -> i == 3 ? 5 : i < 10 ? 1 : 1.1);

        assertThat(changes(trend)).containsExactly("STEP 9..10 worse");
        assertThat(trend.outliers()).containsExactly(Seeded.run(3));
    }

    @Test
    void aStepWithinTheThresholdIsNotNamed() {
        assertThat(changes(trend(40, 0.001, i -> i < 20 ? 1 : 1.03))).isEmpty();
    }

    @Test
    void sixRunsAreEnoughAndFiveAreNot() {
        assertThat(changes(trend(6, 0.005, i -> i < 3 ? 1 : 2))).containsExactly("STEP 2..3 worse");
        assertThat(trend(5, 0.005, i -> i < 3 ? 1 : 2).judged()).isFalse();
    }

    private static Trend trend(int runs, double noise, IntToDoubleFunction shape) {
        return Seeded.trend(new Random(1), runs, Seeded.Noise.NORMAL, noise, shape, 20);
    }

    private static List<String> changes(Trend trend) {
        return trend.changes().stream()
                .map(each -> each.kind() + " " + each.from().label() + ".."
                        + each.to().label() + (each.worse() ? " worse" : " better"))
                .toList();
    }
}
