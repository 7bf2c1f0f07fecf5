package dev.contend.harness.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Brings all scores of a benchmark into the unit of its first. */
final class CommonUnits {
    private final Map<ResultKey, String> units = new HashMap<>();

    /** A secondary metric stays as it is, and so does a unit that cannot be converted. */
    Metric align(ResultKey benchmark, Metric metric) {
        return metric.name().equals(Metric.PRIMARY) && !metric.unit().isBlank()
                ? convert(metric, units.computeIfAbsent(benchmark, _ -> metric.unit()))
                : metric;
    }

    private static Metric convert(Metric metric, String unit) {
        OptionalDouble found = Units.factor(metric.unit(), unit);
        if (metric.unit().equals(unit) || found.isEmpty()) {
            return metric;
        }
        double factor = found.getAsDouble();
        Estimate old = metric.estimate();
        List<ForkScore> forks = metric.forks().stream()
                .map(fork -> new ForkScore(
                        fork.score() * factor,
                        Doubles.of(fork.iterations().stream().mapToDouble(value -> value * factor)),
                        fork.heat()))
                .toList();
        return new Metric(
                metric.name(),
                unit,
                metric.better(),
                new Estimate(old.value() * factor, old.low() * factor, old.high() * factor),
                forks,
                metric.forkCount(),
                metric.samples(),
                metric.priorDegrees());
    }
}
