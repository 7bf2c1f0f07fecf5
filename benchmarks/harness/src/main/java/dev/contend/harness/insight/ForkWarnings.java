package dev.contend.harness.insight;

import dev.contend.harness.result.Metric;
import java.util.Arrays;
import java.util.List;

/** What the iterations of a result's forks show and its score does not. */
public final class ForkWarnings {
    private ForkWarnings() {}

    /** Short phrases; none where the metric has no iterations, or any that is not positive. */
    public static List<String> of(Metric metric) {
        List<double[]> logs = metric.forks().stream()
                .filter(fork -> !fork.iterations().isEmpty())
                .map(fork -> fork.iterations().stream().mapToDouble(Math::log).toArray())
                .toList();
        if (logs.isEmpty() || !logs.stream().flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)) {
            return List.of();
        }
        // Cold iterations would also pass for a second mode.
        return Drift.warning(logs, metric.better()).or(() -> Modes.warning(logs, metric.unit())).stream()
                .toList();
    }
}
