package dev.contend.harness.report.chart;

import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.chart.Styles.Style;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A result as the charts show it.
 *
 * @param traits null unless its benchmark is built in
 * @param name its contender's, or its benchmark's if it is no contender
 * @param metric the one to draw
 */
record ChartPoint(
        Result result, @Nullable BenchmarkTraits traits, String name, boolean isContender, Style style, Metric metric) {
    static final Comparator<ChartPoint> BEST_FIRST = Comparator.comparingDouble(
            point -> point.metric().better() == Direction.HIGHER ? -point.value() : point.value());

    ResultKey key() {
        return result.key();
    }

    double value() {
        return metric.estimate().value();
    }

    /** The same with another of its metrics; none if it has no number for that. */
    Stream<ChartPoint> showing(String other) {
        return result
                .metric(other)
                .filter(found -> Double.isFinite(found.estimate().value()))
                .map(this::with)
                .stream();
    }

    ChartPoint with(Metric other) {
        return new ChartPoint(result, traits, name, isContender, style, other);
    }

    /** Zero where it is not known, as for {@link #cores} and {@link #nodes}. */
    int threads() {
        return Objects.requireNonNullElse(key().threads(), 0);
    }

    int cores() {
        return Objects.requireNonNullElse(key().cores(), 0);
    }

    int nodes() {
        String value = key().params().getOrDefault(Results.NODES, "");
        return value.matches("\\d{1,9}") ? Integer.parseInt(value) : 0;
    }

    static String className(ResultKey key) {
        return key.benchmark().substring(0, Math.max(0, key.benchmark().lastIndexOf('.')));
    }
}
