package dev.contend.harness.format.write;

import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The percentiles that JMH's JSON gives for each metric, by percent. */
final class ScorePercentiles {
    private static final List<Double> PERCENTS =
            List.of(0.0, 50.0, 90.0, 95.0, 99.0, 99.9, 99.99, 99.999, 99.9999, 100.0);

    /** The secondary metrics in which JMH reports the percentiles of sample mode. */
    private static final NavigableMap<Double, String> SAMPLE_METRICS = new TreeMap<>(Map.of(
            0.0, "p0.00", 50.0, "p0.50", 90.0, "p0.90", 95.0, "p0.95", 99.0, "p0.99", 99.9, "p0.999", 99.99, "p0.9999",
            100.0, "p1.00"));

    private ScorePercentiles() {}

    static Map<Double, Double> ofIterations(Metric metric) {
        var values = new DescriptiveStatistics();
        metric.forks().forEach(fork -> JmhJson.rawData(fork).forEach(values::addValue));
        var percentiles = new TreeMap<Double, Double>();
        PERCENTS.forEach(
                percent -> percentiles.put(percent, percent == 0 ? values.getMin() : values.getPercentile(percent)));
        return percentiles;
    }

    /**
     * In sample mode readers expect percentiles of single operations, whose tail the iterations' means would hide. Beyond
     * 99.99% only the maximum is known, and it stands in.
     */
    static Map<Double, Double> ofSamples(Result result, Metric primary) {
        var percentiles = new TreeMap<Double, Double>();
        for (double percent : PERCENTS) {
            var reported = result.metric(
                    SAMPLE_METRICS.tailMap(percent).values().iterator().next());
            if (reported.isEmpty()) {
                return ofIterations(primary);
            }
            percentiles.put(percent, reported.get().estimate().value());
        }
        return percentiles;
    }
}
