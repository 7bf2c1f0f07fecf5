package dev.contend.harness.analysis.stats;

import static dev.contend.harness.model.Samples.paired;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.report.answer.FitPhrases;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalabilityFitTest {
    private static final int TRIALS = 1000;
    private static final List<Integer> CORES = List.of(1, 2, 4, 8, 16, 32, 64, 128);

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"0.05, 0.001, HIGHER", "0.05, 0.001, LOWER", "0.002, 0.0001, HIGHER", "0.6, 0.02, LOWER"})
    void recoversKnownCoefficients(double contention, double coherence, Direction better) {
        var curve = curve(CORES, contention, coherence, 0, better);
        var fit = ScalabilityFit.of(curve).orElseThrow();

        assertThat(fit.contention().value()).isCloseTo(contention, withinPercentage(0.01));
        assertThat(fit.coherence().value()).isCloseTo(coherence, withinPercentage(0.01));
        assertThat(fit.peak().orElseThrow().value())
                .isCloseTo(Math.sqrt((1 - contention) / coherence), withinPercentage(0.01));
        curve.forEach((cores, score) ->
                assertThat(fit.predict(cores)).isCloseTo(score.estimate().value(), withinPercentage(0.01)));
    }

    @ParameterizedTest
    @CsvSource({"0.05, 0.001, 0.03, 8", "0.2, 0.005, 0.1, 8", "0.1, 0.02, 0.02, 5"})
    void intervalsCoverAtTheStatedRate(double contention, double coherence, double noise, int counts) {
        var fits = fits(CORES.subList(0, counts), contention, coherence, noise);
        double peak = Math.sqrt((1 - contention) / coherence);

        assertThat(coverage(fits.stream().map(ScalabilityFit::contention), contention))
                .isBetween(0.925, 0.975);
        assertThat(coverage(fits.stream().map(ScalabilityFit::coherence), coherence))
                .isBetween(0.925, 0.975);
        assertThat(coverage(fits.stream().flatMap(fit -> fit.peak().stream()), peak))
                .isBetween(0.925, 0.975);
    }

    @Test
    void aCurveThatOnlyLevelsOffSeldomGetsAPeakAndNeverANegativeCoefficient() {
        var fits = fits(CORES, 0.05, 0, 0.05);

        assertThat(fits.stream().filter(fit -> fit.peak().isPresent()).count()).isLessThan(TRIALS / 20);
        assertThat(fits)
                .allMatch(fit -> fit.coherence().value() >= 0 && fit.coherence().low() >= 0);
    }

    @Test
    void saysWhatIsNotInSightOrNotMeasured() {
        assertThat(describe(CORES, 0, 0)).contains("contention 0 ", "no peak in sight");
        assertThat(describe(CORES.subList(0, 5), 0.05, 0.001)).contains("peak at 31 cores", "beyond the 16 measured");
        assertThat(describe(CORES, 1.5, 0)).contains("peak at 1 core");
    }

    @Test
    void aCurveOfAnotherShapeIsCalledAPoorFit() {
        var curve = curve(CORES, 0.05, 0.001, 0, Direction.HIGHER);
        assertThat(FitPhrases.of(ScalabilityFit.of(curve).orElseThrow())).doesNotContain("poor fit");
        curve.put(8, paired(Direction.HIGHER, 10));
        assertThat(FitPhrases.of(ScalabilityFit.of(curve).orElseThrow())).contains("poor fit");
    }

    @Test
    void tooFewCountsWithAScoreFitNothing() {
        var curve = curve(CORES.subList(0, 4), 0.05, 0.001, 0, Direction.HIGHER);
        assertThat(ScalabilityFit.of(curve)).isEmpty();
        curve.put(16, paired(Direction.HIGHER, 0));
        curve.put(32, paired(Direction.HIGHER, Double.NaN));
        assertThat(ScalabilityFit.of(curve)).isEmpty();
    }

    private String describe(List<Integer> cores, double contention, double coherence) {
        return ScalabilityFit.of(curve(cores, contention, coherence, 0, Direction.HIGHER))
                .map(FitPhrases::of)
                .orElseThrow();
    }

    private List<ScalabilityFit> fits(List<Integer> cores, double contention, double coherence, double noise) {
        return Stream.generate(() -> curve(cores, contention, coherence, noise, Direction.HIGHER))
                .limit(TRIALS)
                .map(curve -> ScalabilityFit.of(curve).orElseThrow())
                .toList();
    }

    private static double coverage(Stream<Estimate> estimates, double truth) {
        return estimates
                .mapToInt(each -> each.low() <= truth && truth <= each.high() ? 1 : 0)
                .average()
                .orElseThrow();
    }

    private SortedMap<Integer, Metric> curve(
            List<Integer> cores, double contention, double coherence, double noise, Direction better) {
        var curve = new TreeMap<Integer, Metric>();
        for (int n : cores) {
            double speed = 40
                    * n
                    / (1 + contention * (n - 1) + coherence * n * (n - 1))
                    * Math.exp(noise * random.nextGaussian());
            curve.put(n, paired(better, better == Direction.HIGHER ? speed : 1000 / speed));
        }
        return curve;
    }
}
