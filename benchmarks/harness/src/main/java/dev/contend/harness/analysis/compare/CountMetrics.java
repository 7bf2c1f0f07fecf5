package dev.contend.harness.analysis.compare;

import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Units;
import java.util.List;

/** Secondary metrics that count things, such as messages or bytes. Unlike times, they can be exact. */
final class CountMetrics {
    /** Code that allocates nothing still shows the harness's own few bytes, spread over all its operations. */
    private static final double LEAST_BYTES = 1;

    private CountMetrics() {}

    static boolean isCount(Metric metric) {
        // Collections are few, so forks often have equally many by luck.
        boolean ofCollector = metric.name().startsWith("gc.") && !metric.unit().endsWith("/op");
        return !ofCollector && !metric.name().equals(Metric.PRIMARY) && !Units.involvesTime(metric.unit());
    }

    /** Whether it was measured more than once, so that it has had the chance to vary. */
    static boolean hasRepeats(Metric metric) {
        return metric.estimate().hasInterval() || observations(metric).size() >= 2;
    }

    static boolean isConstant(Metric metric) {
        if (!isCount(metric) || !hasRepeats(metric)) {
            return false;
        }
        List<Double> observations = observations(metric);
        return observations.size() >= 2
                ? observations.stream().distinct().count() == 1
                : metric.estimate().low() == metric.estimate().high();
    }

    static boolean differByLessThanAByte(Metric base, Metric candidate) {
        return base.unit().equals("B/op")
                && Math.abs(candidate.estimate().value() - base.estimate().value()) < LEAST_BYTES;
    }

    private static List<Double> observations(Metric metric) {
        return metric.forks().size() == 1
                ? metric.forks().getFirst().iterations()
                : metric.forks().stream().map(ForkScore::score).toList();
    }
}
