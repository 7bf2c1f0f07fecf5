package dev.contend.cli.simulate;

import dev.contend.simulation.Simulator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** The durations of one kind, in memory that does not grow with their number. */
final class Timing {
    /** Every tick counts up to 32 T, and one part in ten thousand beyond. */
    private final Histogram histogram = new Histogram(4);

    private double sum;
    private long most;

    void add(long ticks) {
        histogram.recordValue(ticks);
        sum += (double) ticks;
        most = Math.max(most, ticks);
    }

    long count() {
        return histogram.getTotalCount();
    }

    /** In T, by name. */
    Map<String, Double> figures() {
        Map<String, Double> figures = new LinkedHashMap<>();
        figures.put("mean", sum / (double) count() / (double) Simulator.T);
        for (int percentile : List.of(50, 90, 99)) {
            figures.put(
                    "p" + percentile, OptionValues.units(Math.min(most, histogram.getValueAtPercentile(percentile))));
        }
        figures.put("max", OptionValues.units(most));
        return figures;
    }
}
