package dev.contend.harness.analysis.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded suites of twenty benchmarks, five forks a side, whose noise between forks is mostly 1% to 15%. */
class ErrorRatesTest {
    private static final int SUITES = 400;

    private static double shareFailing(double slowdownOfFirst, Predicate<Comparison> fails) {
        var random = new Random(7);
        int failing = 0;
        for (int suite = 0; suite < SUITES; suite++) {
            var base = new Result[20];
            var candidate = new Result[20];
            for (int i = 0; i < 20; i++) {
                double noise = 0.04 * Math.exp(random.nextGaussian());
                base[i] = draw("A.case" + i, 1, noise, random);
                candidate[i] = draw("A.case" + i, i == 0 ? slowdownOfFirst : 1, noise, random);
            }
            failing +=
                    fails.test(ResultComparator.compare(Inputs.source(base), Inputs.source(candidate), Policy.DEFAULT))
                            ? 1
                            : 0;
        }
        return (double) failing / SUITES;
    }

    private static Result draw(String name, double level, double noise, Random random) {
        double[] forks = DoubleStream.generate(() -> level * Math.exp(noise * random.nextGaussian()))
                .limit(5)
                .toArray();
        return Inputs.result(Inputs.key(name), Inputs.metric(Metric.PRIMARY, "ns/op", forks));
    }

    @Test
    void unchangedSuitesRarelyFailThoughAPlainRatioRuleMostlyWould() {
        assertThat(shareFailing(1, comparison -> !comparison.passed())).isLessThanOrEqualTo(0.05);
        assertThat(shareFailing(
                        1,
                        comparison -> comparison.judgements().stream()
                                .anyMatch(each -> each.change().value() > 0.05)))
                .isGreaterThan(0.7);
    }

    @ParameterizedTest
    @CsvSource({"1.1, 0.4", "1.25, 0.7", "2, 0.93"})
    void slowdownsAreCaught(double slowdown, double least) {
        assertThat(shareFailing(
                        slowdown,
                        comparison -> comparison.with(Verdict.REGRESSED).stream()
                                .anyMatch(each -> each.key().benchmark().equals("A.case0"))))
                .isGreaterThanOrEqualTo(least);
    }
}
