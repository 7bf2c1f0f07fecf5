package dev.contend.harness.report.chart;

import dev.contend.harness.model.Latencies;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** Latency by percentile. Each further nine takes the same width, as in HdrHistogram's own plots. */
final class LatencyChart {
    /** Enough to show a knee. Drawing takes time for each point. */
    private static final int POINTS_PER_NINE = 4;

    private static final int MOST_NINES = 6;

    /** The shares of the percentiles that the suites and JMH's sample mode state. */
    private static final Map<String, Double> STATED = Map.ofEntries(
            Map.entry(MetricDescriptor.LATENCY_P50, 0.5),
            Map.entry(MetricDescriptor.LATENCY_P99, 0.99),
            Map.entry(MetricDescriptor.LATENCY_P999, 0.999),
            Map.entry("p0.00", 0.0),
            Map.entry("p0.50", 0.5),
            Map.entry("p0.90", 0.9),
            Map.entry("p0.95", 0.95),
            Map.entry("p0.99", 0.99),
            Map.entry("p0.999", 0.999),
            Map.entry("p0.9999", 0.9999));

    /** Nanoseconds by the number of nines. */
    private record Tail(ChartPoint point, NavigableMap<Double, Double> nanos) {
        double typicalTail() {
            return Objects.requireNonNullElse(nanos.floorEntry(2.0), nanos.firstEntry())
                    .getValue();
        }
    }

    private LatencyChart() {}

    /** The entries that have latencies, with the least at 99% first. */
    static List<Chart> of(Heading heading, List<ChartPoint> entries, MachineFloors floor) {
        List<Tail> tails = entries.stream()
                .map(point -> new Tail(point, point.result().latencies().isEmpty() ? stated(point) : recorded(point)))
                .filter(tail -> !tail.nanos().isEmpty())
                .sorted(Comparator.comparingDouble(Tail::typicalTail))
                .toList();
        return heading.deal(tails, Curve.MOST_IN_A_CHART, (part, own) -> describe(part, own, floor));
    }

    static boolean hasLatencies(ChartPoint point) {
        return !point.result().latencies().isEmpty() || !stated(point).isEmpty();
    }

    private static Chart describe(Heading heading, List<Tail> tails, MachineFloors floor) {
        var builder = new ChartBuilder(
                ChartAxes.of("value", "percentile").put("labels", "nines"),
                ChartAxes.of("log", "latency, lower is better").put("labels", "nanos"));
        for (Tail tail : tails) {
            var data = builder.add("line", tail.point()).putArray("data");
            // A log scale has no zero, so a latency below the clock's resolution is drawn as one nanosecond.
            tail.nanos()
                    .forEach((nines, nanos) -> data.addArray()
                            .add(ChartBuilder.round(nines))
                            .add(Math.round(ChartBuilder.round(Math.max(1, nanos)))));
        }
        List<ChartPoint> entries = tails.stream().map(Tail::point).toList();
        builder.say(
                entries.stream().anyMatch(point -> point.result().latencies().isEmpty())
                        ? "Without a histogram, a line joins the percentiles that the input states."
                        : "Latency of all forks together. A line ends where its samples run out.");
        floor.ofLatency(entries).forEach(price -> builder.addReference(price.label(), "yAxis", price.nanos()));
        return builder.finish(heading, entries.stream().map(ChartPoint::key));
    }

    private static NavigableMap<Double, Double> stated(ChartPoint point) {
        var nanos = new TreeMap<Double, Double>();
        for (Metric metric : point.result().metrics()) {
            Double share = STATED.get(metric.name());
            if (share != null && Double.isFinite(metric.estimate().value())) {
                Units.factor(metric.unit(), "ns/op")
                        .ifPresent(factor -> nanos.put(
                                ChartBuilder.round(Math.log10(1 / (1 - share))),
                                factor * metric.estimate().value()));
            }
        }
        return nanos.size() > 1 ? nanos : new TreeMap<>();
    }

    /** In one pass, since a run can have thousands of histograms. */
    private static NavigableMap<Double, Double> recorded(ChartPoint point) {
        Histogram all = Latencies.merge(point.result().latencies());
        double total = (double) all.getTotalCount();
        double lastNines = Math.min(MOST_NINES, Math.log10(total));
        var nanos = new TreeMap<Double, Double>();
        double nines = 0;
        for (var bucket : all.recordedValues()) {
            while (nines <= lastNines
                    && bucket.getTotalCountToThisValue() + 1e-6 >= total * (1 - Math.pow(10, -nines))) {
                nanos.put(nines, (double) bucket.getValueIteratedTo());
                nines += 1.0 / POINTS_PER_NINE;
            }
        }
        return nanos;
    }
}
