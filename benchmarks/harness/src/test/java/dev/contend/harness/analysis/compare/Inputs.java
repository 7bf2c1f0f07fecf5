package dev.contend.harness.analysis.compare;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Builds the two sides of a comparison. */
public final class Inputs {
    private Inputs() {}

    public static ResultKey key(String benchmark) {
        return new ResultKey(benchmark, Mode.AVERAGE_TIME, 1, null, Map.of());
    }

    public static Metric metric(String name, String unit, double... forks) {
        var scores = Arrays.stream(forks)
                .mapToObj(score -> new ForkScore(score, List.of(), null))
                .toList();
        return Metric.of(name, unit, unit.startsWith("ops/") ? Direction.HIGHER : Direction.LOWER, scores);
    }

    /** Five forks within 1% of {@code level}. */
    public static Metric near(String unit, double level) {
        return metric(
                Metric.PRIMARY,
                unit,
                DoubleStream.of(0.99, 0.995, 1, 1.005, 1.01)
                        .map(share -> share * level)
                        .toArray());
    }

    public static Result result(ResultKey key, Metric... metrics) {
        return new Result(key, List.of(metrics), List.of(), null, null, List.of());
    }

    public static Result timing(String benchmark, double nanos) {
        return result(key(benchmark), near("ns/op", nanos));
    }

    public static Source source(Result... results) {
        return new Source("input", List.of(results), null, null, List.of());
    }
}
