package dev.contend.harness.analysis.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VariancePriorTest {
    /** Cases of three contenders whose true score is 1. They share each heat's noise, and differ tenfold in their own. */
    private static List<Result> run(Random random, int cases) {
        var results = new ArrayList<Result>();
        for (int index = 0; index < cases; index++) {
            double[] heats = DoubleStream.generate(() -> 0.04 * random.nextGaussian())
                    .limit(3)
                    .toArray();
            for (String name : List.of("a", "b", "c")) {
                double noise = 0.02 * Math.pow(10, random.nextDouble());
                var forks = Arrays.stream(heats)
                        .mapToObj(
                                heat -> new ForkScore(Math.exp(heat + noise * random.nextGaussian()), List.of(), null))
                        .toList();
                results.add(new Result(
                        new ResultKey("a.B.case" + index, Mode.THROUGHPUT, 2, 2, Map.of("impl", name)),
                        List.of(Metric.of(Metric.PRIMARY, "ops/s", Direction.HIGHER, forks)),
                        List.of(),
                        null,
                        null,
                        List.of()));
            }
        }
        return results;
    }

    private static Stream<Estimate> scores(List<Result> results) {
        return results.stream().map(result -> result.primary().orElseThrow().estimate());
    }

    @Test
    void intervalsGetNarrowerAndStillHoldTheTruth() {
        var random = new Random(7);
        var plain = new ArrayList<Result>();
        var moderated = new ArrayList<Result>();
        for (int i = 0; i < 200; i++) {
            List<Result> results = run(random, 6);
            plain.addAll(results);
            moderated.addAll(VariancePrior.moderate(results, "impl"));
        }

        assertThat(scores(moderated)
                                .filter(each -> each.low() < 1 && 1 < each.high())
                                .count()
                        / (double) moderated.size())
                .isBetween(0.93, 0.97);
        assertThat(width(moderated)).isLessThan(0.8 * width(plain));
    }

    private static double width(List<Result> results) {
        return scores(results)
                .mapToDouble(each -> Math.log(each.high() / each.low()))
                .sum();
    }

    @Test
    void twoCasesAreTooFewToLearnFrom() {
        List<Result> results = run(new Random(1), 2);

        assertThat(VariancePrior.moderate(results, "impl")).isEqualTo(results);
    }
}
