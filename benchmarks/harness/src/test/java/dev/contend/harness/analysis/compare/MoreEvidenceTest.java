package dev.contend.harness.analysis.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** More evidence of a slowdown never turns a failure into a pass. */
class MoreEvidenceTest {
    private static Result side(String name, List<Double> scores) {
        var forks = IntStream.range(0, scores.size())
                .mapToObj(pair -> new ForkScore(scores.get(pair), List.of(), ForkScore.SHARED_HEAT + name + pair))
                .toList();
        return Inputs.result(Inputs.key("a.B." + name), Metric.of(Metric.PRIMARY, "ns/op", Direction.LOWER, forks));
    }

    /** Each list has the ratios of one benchmark's pairs. The verdict is the first one's. */
    private static Verdict verdict(List<List<Double>> suite) {
        var base = new Result[suite.size()];
        var candidate = new Result[suite.size()];
        for (int i = 0; i < suite.size(); i++) {
            base[i] = side("case" + i, Collections.nCopies(suite.get(i).size(), 1.0));
            candidate[i] = side("case" + i, suite.get(i));
        }
        return ResultComparator.compare(Inputs.source(base), Inputs.source(candidate), Policy.DEFAULT)
                .judgements()
                .stream()
                .filter(judgement -> judgement.key().equals(base[0].key()))
                .findFirst()
                .orElseThrow()
                .verdict();
    }

    private static List<List<Double>> suite(Random random, int others, double noise, Double... first) {
        var suite = new ArrayList<List<Double>>();
        suite.add(new ArrayList<>(List.of(first)));
        for (int i = 0; i < others; i++) {
            suite.add(Stream.generate(() -> Math.exp(noise * random.nextGaussian()))
                    .limit(2)
                    .toList());
        }
        return suite;
    }

    @Test
    void aPairThatIsAtLeastAsSlowKeepsARegression() {
        var random = new Random(3);
        int kept = 0;
        for (int trial = 0; trial < 150; trial++) {
            List<List<Double>> suite =
                    suite(random, random.nextInt(30), 0.1 * random.nextDouble(), 1 + 1.5 * random.nextDouble());
            List<Double> ratios = suite.getFirst();
            boolean failed = false;
            for (int pair = 0; pair < 6; pair++) {
                boolean fails = verdict(suite) == Verdict.REGRESSED;
                assertThat(fails || !failed)
                        .as("%s among %d", ratios, suite.size())
                        .isTrue();
                kept += failed ? 1 : 0;
                failed = fails;
                double mean = ratios.stream().mapToDouble(Math::log).average().orElseThrow();
                ratios.add(Math.exp(mean + (random.nextInt(4) == 0 ? 3 : 0.05) * random.nextDouble()));
            }
        }
        assertThat(kept).isGreaterThan(300);
    }

    @Test
    void aFlukeIsClearedByThePairsThatFollowIt() {
        assertThat(verdict(suite(new Random(1), 29, 0.02, 2.0, 1.0, 1.01, 0.99)))
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void aQuietSuiteLetsTwoPairsDecide() {
        assertThat(verdict(suite(new Random(1), 29, 0.02, 1.2, 1.22))).isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void oneThatIsLeftLookingMuchSlowerDoesNotPass() {
        assertThat(verdict(suite(new Random(1), 29, 0.02, 1.4))).isEqualTo(Verdict.UNMEASURED);
    }

    @Test
    void onePairOfABenchmarkThatSwitchesRegimesProvesNothing() {
        Metric often = switching(0.1, 2.0, 0.1, 0.1, 3.0, 0.1, 0.1, 2.0);
        Metric seldom = switching(0.1, 0.1, 0.1, 0.1, 3.0, 0.1, 0.1, 0.1);
        assertThat(new Evidence(often, seldom, 1, 0.1).chanceOf(-1)).isGreaterThan(ResultComparator.FALSE_ALARMS);
        assertThat(new Evidence(often, switching(0.01, 0.01), 1, 0.1).chanceOf(-1))
                .as("a hundredfold fall fails even among a thousand benchmarks")
                .isLessThan(ResultComparator.FALSE_ALARMS / 1000);
    }

    private static Metric switching(Double... iterations) {
        double mean =
                Stream.of(iterations).mapToDouble(value -> value).average().orElseThrow();
        return Metric.of(
                Metric.PRIMARY,
                "ops/us",
                Direction.HIGHER,
                List.of(new ForkScore(mean, List.of(iterations), ForkScore.SHARED_HEAT + 1)));
    }
}
