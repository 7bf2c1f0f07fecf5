package dev.contend.suites.distributed;

import dev.contend.cluster.JGroupsCluster;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.deadlock.DeadlockExperiment;
import dev.contend.simulation.election.ElectionExperiment;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.suites.distributed.RunTotals.MetricValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** The durations that experiments measure, over a whole fork, since percentiles of turns cannot be averaged. */
final class Delays implements DurationSink {
    private static final int DIGITS = 3;

    /** The measures that are reported as a mean, each with its metric in wall time. */
    private static final Map<String, String> MEANS = Map.of(
            MutexExperiment.HAND_OVER,
            MetricDescriptor.HAND_OVER,
            ElectionExperiment.TIME_TO_LEADER,
            MetricDescriptor.TIME_TO_LEADER,
            DeadlockExperiment.TIME_TO_DETECT,
            MetricDescriptor.TIME_TO_DETECT,
            JGroupsCluster.FAILOVER,
            MetricDescriptor.FAILOVER);

    private final boolean virtual;
    private final Map<String, Histogram> byMeasure = new TreeMap<>();

    Delays(Testbed testbed) {
        virtual = testbed.hasVirtualTime();
    }

    @Override
    public void record(String measure, long time) {
        byMeasure.computeIfAbsent(measure, _ -> new Histogram(DIGITS)).recordValue(time);
    }

    /** Follows a turn of warm-up, which the harness may resume after the fork's only failover. */
    void forgetWarmUp() {
        byMeasure.keySet().retainAll(Set.of(JGroupsCluster.FAILOVER));
    }

    /** The waits, if they are in nanoseconds. The harness takes their percentiles, and plots them. */
    Optional<Histogram> latencies() {
        return virtual ? Optional.empty() : measured(MutexExperiment.WAIT);
    }

    /** All the rest. */
    List<MetricValue> figures() {
        var figures = new ArrayList<MetricValue>();
        MEANS.forEach((measure, metric) ->
                measured(measure).ifPresent(times -> figures.add(figure(metric, times.getMean()))));
        measured(MutexExperiment.WAIT).filter(_ -> virtual).ifPresent(waits -> {
            figures.add(figure(MetricDescriptor.LATENCY_P50, (double) waits.getValueAtPercentile(50)));
            figures.add(figure(MetricDescriptor.LATENCY_P99, (double) waits.getValueAtPercentile(99)));
            figures.add(figure(MetricDescriptor.LATENCY_P999, (double) waits.getValueAtPercentile(99.9)));
            figures.add(figure(MetricDescriptor.LATENCY_MAX, (double) waits.getMaxValue()));
        });
        return figures;
    }

    private Optional<Histogram> measured(String measure) {
        return Optional.ofNullable(byMeasure.get(measure)).filter(times -> times.getTotalCount() > 0);
    }

    private MetricValue figure(String metric, double time) {
        return virtual
                ? new MetricValue(MetricDescriptor.VIRTUAL + metric, time / Simulator.T, "T")
                : new MetricValue(metric, time, "ns");
    }
}
