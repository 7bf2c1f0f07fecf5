package dev.contend.harness.report.answer;

import dev.contend.harness.analysis.stats.Bimodality;
import dev.contend.harness.analysis.stats.WarmupTrend;
import dev.contend.harness.model.Metric;
import dev.contend.harness.report.text.DisplayNames;
import dev.contend.harness.report.text.Figures;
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
        return WarmupTrend.gain(logs, metric.better())
                .map(gain -> "still warming up: the last iterations were " + AnswerPhrases.percent(gain)
                        + " faster than the first")
                .or(() -> Bimodality.of(logs)
                        .map(modes -> ("two modes: " + modes.lower() + (modes.ofForks() ? " forks" : " iterations")
                                        + " near " + Figures.number(modes.low()) + " and " + modes.upper() + " near "
                                        + Figures.number(modes.high()) + " " + DisplayNames.printable(metric.unit()))
                                .strip()))
                .stream()
                .toList();
    }
}
