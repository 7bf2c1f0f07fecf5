package dev.contend.harness.measure.lockstep;

import dev.contend.agent.ForkMessage;
import dev.contend.harness.model.ForkRecord.MetricSample;
import dev.contend.harness.model.Latencies;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Mode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Adds up one fork's measured iterations. */
final class ForkTally {

    private final Mode mode;
    private final List<ForkMessage> iterations = new ArrayList<>();
    private final List<ForkMessage> emptyTurns = new ArrayList<>();

    ForkTally(Mode mode) {
        this.mode = mode;
    }

    /** Returns the iteration's number, from 0. */
    int add(ForkMessage iteration) {
        iterations.add(iteration);
        return iterations.size() - 1;
    }

    ForkTally only(List<Integer> numbers) {
        var part = new ForkTally(mode);
        numbers.forEach(number -> part.add(iterations.get(number)));
        part.emptyTurns.addAll(emptyTurns);
        return part;
    }

    /** Takes a histogram for each measured turn, or none. */
    static Optional<Latencies> latencies(List<String> ofTurns, List<Integer> numbers) {
        List<Latencies> wanted = numbers.stream()
                .filter(turn -> turn < ofTurns.size())
                .map(turn -> new Latencies(ofTurns.get(turn)))
                .toList();
        return wanted.isEmpty()
                ? Optional.empty()
                : Optional.of(Latencies.merge(wanted))
                        .filter(all -> all.getTotalCount() > 0)
                        .map(Latencies::of);
    }

    /** Takes an iteration with hardly any operations. What it allocated is JMH's own, or that of the iteration's set-up. */
    void addEmpty(ForkMessage iteration) {
        emptyTurns.add(iteration);
    }

    /** The primary metric, then the secondary ones, then the percentiles of the latencies. */
    List<MetricSample> readings(ForkMessage totals, @Nullable Latencies encoded) {
        var readings = new ArrayList<MetricSample>();
        readings.add(primary());
        readings.addAll(secondaries(totals));
        if (encoded != null) {
            Histogram latencies = encoded.toHistogram();
            readings.add(nanos(MetricDescriptor.LATENCY_P50, latencies.getValueAtPercentile(50)));
            readings.add(nanos(MetricDescriptor.LATENCY_P99, latencies.getValueAtPercentile(99)));
            readings.add(nanos(MetricDescriptor.LATENCY_P999, latencies.getValueAtPercentile(99.9)));
            readings.add(nanos(MetricDescriptor.LATENCY_MAX, latencies.getMaxValue()));
        }
        return readings;
    }

    /** Those that the benchmark gave in most iterations. */
    List<String> warnings() {
        var all = iterations.stream()
                .flatMap(iteration -> iteration.texts("warnings").stream())
                .toList();
        return all.stream()
                .distinct()
                .filter(warning -> 2 * Collections.frequency(all, warning) > iterations.size())
                .toList();
    }

    /** Total time against total operations. A median or mean of the iterations would hide a periodic stall. */
    private MetricSample primary() {
        double operations = iterations.stream()
                .mapToDouble(iteration -> iteration.number("operations"))
                .sum();
        double time = iterations.stream().mapToDouble(this::timeOf).sum();
        return new MetricSample(
                Metric.PRIMARY,
                iterations.getFirst().text("unit"),
                mode == Mode.THROUGHPUT ? operations / time : time / operations,
                iterations.stream().map(iteration -> iteration.number("score")).toList());
    }

    private double timeOf(ForkMessage iteration) {
        if (iteration.has("time")) {
            return iteration.number("time");
        }
        double operations = iteration.number("operations");
        return mode == Mode.THROUGHPUT
                ? operations / iteration.number("score")
                : operations * iteration.number("score");
    }

    private List<MetricSample> secondaries(ForkMessage totals) {
        var byName = new TreeMap<String, MetricSample>();
        var series = new TreeMap<String, List<Weighted>>();
        for (ForkMessage iteration : iterations) {
            for (ForkMessage reading : iteration.parts()) {
                double weight = reading.text("unit").endsWith("/op") ? iteration.number("operations") : 1;
                series.computeIfAbsent(nameOf(reading), _ -> new ArrayList<>())
                        .add(new Weighted(reading.number("score"), weight, reading.text("unit")));
            }
        }
        series.forEach((name, values) -> byName.put(name, meanOf(name, values)));
        // Where JMH has a total it stands, since JMH knows to add counts and to merge samples for percentiles.
        for (ForkMessage total : totals.parts()) {
            String name = nameOf(total);
            var values = series.getOrDefault(name, List.of()).stream()
                    .map(Weighted::value)
                    .toList();
            byName.put(name, new MetricSample(name, total.text("unit"), total.number("score"), values));
        }
        allocationOfOperations().ifPresent(reading -> byName.put(MetricDescriptor.ALLOCATION, reading));
        return byName.values().stream()
                .filter(reading -> Double.isFinite(reading.score()))
                .toList();
    }

    /** The slope of the bytes over the operations, from an empty turn to the full ones. */
    private Optional<MetricSample> allocationOfOperations() {
        if (emptyTurns.isEmpty() || iterations.stream().allMatch(iteration -> bytesOf(iteration) == 0)) {
            return Optional.empty();
        }
        ForkMessage empty = Collections.min(emptyTurns, Comparator.comparingDouble(ForkTally::bytesOf));
        double few = empty.number("allOperations");
        var values = new ArrayList<Double>();
        double allBytes = 0;
        double allOperations = 0;
        for (ForkMessage iteration : iterations) {
            double bytes = bytesOf(iteration) - bytesOf(empty);
            double operations = iteration.number("allOperations") - few;
            allBytes += bytes;
            allOperations += operations;
            values.add(Math.max(0, bytes / Math.max(1, operations)));
        }
        // An operation as long as a turn leaves no slope, and JMH's own figure has as much of JMH in it.
        return allOperations < Math.max(1, few) * iterations.size()
                ? Optional.empty()
                : Optional.of(new MetricSample(
                        MetricDescriptor.ALLOCATION, "B/op", Math.max(0, allBytes / allOperations), values));
    }

    private static double bytesOf(ForkMessage iteration) {
        return iteration.parts().stream()
                .filter(reading -> nameOf(reading).equals(MetricDescriptor.ALLOCATION))
                .mapToDouble(reading -> reading.number("score") * iteration.number("allOperations"))
                .sum();
    }

    private record Weighted(double value, double weight, String unit) {}

    private static MetricSample meanOf(String name, List<Weighted> values) {
        double sum = values.stream()
                .filter(each -> each.weight() > 0)
                .mapToDouble(each -> each.value() * each.weight())
                .sum();
        // A count that never varies must not pick up rounding from the weights.
        double mean = values.stream().map(Weighted::value).distinct().count() == 1
                ? values.getFirst().value()
                : sum / values.stream().mapToDouble(Weighted::weight).sum();
        return new MetricSample(
                name,
                values.getFirst().unit(),
                mean,
                values.stream().map(Weighted::value).toList());
    }

    /** JMH before 1.37 starts a profiler's metrics with a middle dot. */
    private static String nameOf(ForkMessage reading) {
        return reading.text("name").replaceFirst("^·", "");
    }

    private static MetricSample nanos(String name, long value) {
        return new MetricSample(name, "ns", (double) value, List.of());
    }
}
