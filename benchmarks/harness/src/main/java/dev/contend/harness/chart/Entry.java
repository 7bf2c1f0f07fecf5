package dev.contend.harness.chart;

import dev.contend.harness.chart.Styles.Style;
import dev.contend.harness.result.Direction;
import dev.contend.harness.result.Metric;
import dev.contend.harness.result.Result;
import dev.contend.harness.result.ResultKey;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A result as the charts show it.
 *
 * @param name its contender's, or its benchmark's if it is no contender
 * @param metric the one to draw
 */
record Entry(Result result, String name, boolean isContender, Style style, Metric metric) {
    static final Comparator<Entry> BEST_FIRST = Comparator.comparingDouble(
            entry -> entry.metric().better() == Direction.HIGHER ? -entry.value() : entry.value());

    ResultKey key() {
        return result.key();
    }

    double value() {
        return metric.estimate().value();
    }

    /** The same with another of its metrics; none if it has no number for that. */
    Stream<Entry> showing(String other) {
        return result
                .metric(other)
                .filter(found -> Double.isFinite(found.estimate().value()))
                .map(this::with)
                .stream();
    }

    Entry with(Metric other) {
        return new Entry(result, name, isContender, style, other);
    }

    /** Zero where it is not known, as for {@link #cores} and {@link #nodes}. */
    int threads() {
        return Objects.requireNonNullElse(key().threads(), 0);
    }

    int cores() {
        return Objects.requireNonNullElse(key().cores(), 0);
    }

    int nodes() {
        String value = key().params().getOrDefault(Metric.NODES, "");
        return value.matches("\\d{1,9}") ? Integer.parseInt(value) : 0;
    }

    static String className(ResultKey key) {
        return key.benchmark().substring(0, Math.max(0, key.benchmark().lastIndexOf('.')));
    }
}
