package dev.contend.harness.analysis.history;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Series of times with a known shape and seeded noise. Each run is named by its index. */
final class Seeded {
    static final ResultKey KEY = new ResultKey("a.Maps.get", Mode.AVERAGE_TIME, 1, null, Map.of());

    enum Noise {
        NORMAL,
        /** Student's t with three degrees of freedom. */
        HEAVY,
        /** Normal, but the last run is 50% slower. */
        LAST_RUN_OFF,
        /** Each run keeps half of the noise of the one before. */
        LINGERING
    }

    private Seeded() {}

    static Trend trend(Random random, int runs, Noise noise, double scale, IntToDoubleFunction shape, int series) {
        return trends(random, runs, noise, scale, shape, series).findFirst().orElseThrow();
    }

    /** A whole history, of which only the first series has the shape. */
    static Stream<Trend> trends(
            Random random, int runs, Noise noise, double scale, IntToDoubleFunction shape, int series) {
        List<Series> all = IntStream.range(0, series)
                .mapToObj(index -> series(random, runs, noise, scale, index == 0 ? shape : _ -> 1))
                .toList();
        double correlation =
                Autocorrelation.correlation(all.stream().map(Series::logarithms).toList());
        return all.stream().map(scores -> TrendFinder.find(KEY, scores, 0.05, 0.05 / series, correlation));
    }

    private static Series series(Random random, int runs, Noise noise, double scale, IntToDoubleFunction shape) {
        var scores = new Series(time(1));
        double last = 0;
        for (int i = 0; i < runs; i++) {
            double normal = random.nextGaussian();
            last = switch (noise) {
                case NORMAL, LAST_RUN_OFF -> normal;
                case HEAVY -> normal / Math.sqrt((square(random) + square(random) + square(random)) / 3);
                case LINGERING -> last / 2 + normal * Math.sqrt(0.75);
            };
            double off = noise == Noise.LAST_RUN_OFF && i == runs - 1 ? 1.5 : 1;
            scores.add(run(i), "", time(100 * off * shape.applyAsDouble(i) * Math.exp(scale * last)));
        }
        return scores;
    }

    static HistoryRun run(int index) {
        return new HistoryRun(Path.of(String.valueOf(index)), null, null);
    }

    static int index(HistoryRun run) {
        return Integer.parseInt(run.label());
    }

    private static Metric time(double score) {
        return new Metric(Metric.PRIMARY, "ns/op", Direction.LOWER, Estimate.withoutInterval(score), List.of());
    }

    private static double square(Random random) {
        return Math.pow(random.nextGaussian(), 2);
    }
}
