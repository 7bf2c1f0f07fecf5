package dev.contend.harness.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Made-up results for tests. */
public final class Samples {
    public static final String BENCHMARK = "com.acme.Locks.throughput";

    private Samples() {}

    /** A primary metric whose forks ran in the heats h0, h1 and so on. */
    public static Metric paired(Direction better, double... scores) {
        var forks =
                IntStream.range(0, scores.length).mapToObj(fork -> new ForkScore(scores[fork], List.of(), "h" + fork));
        return Metric.of(Metric.PRIMARY, better == Direction.HIGHER ? "ops/us" : "ns/op", better, forks.toList());
    }

    /** A metric whose forks ran alone. */
    public static Metric metric(String name, String unit, Direction better, double... scores) {
        return Metric.of(
                name,
                unit,
                better,
                Arrays.stream(scores)
                        .mapToObj(score -> new ForkScore(score, List.of(), null))
                        .toList());
    }

    public static ResultKey key(String contender, int threads) {
        return new ResultKey(BENCHMARK, Mode.THROUGHPUT, threads, 2, Map.of("impl", contender));
    }

    public static Result result(ResultKey key, Metric... metrics) {
        return new Result(key, List.of(metrics), List.of(), null, null, List.of());
    }

    public static Result contender(String name, int threads, double... scores) {
        return result(key(name, threads), paired(Direction.HIGHER, scores));
    }

    public static Results results(Result... results) {
        return new Results(List.of(results), Results.DEFAULT_VERSUS, List.of());
    }

    public static Latencies latencies(long... nanos) {
        var histogram = new Histogram(3);
        Arrays.stream(nanos).forEach(histogram::recordValue);
        return Latencies.of(histogram);
    }

    /** A result with every metric of the mutex suite, in three forks with a noise of 10%. */
    public static Result detailed(ResultKey key, double opsPerMicro, Random random) {
        var histograms = new ArrayList<Latencies>();
        double nanos = 1000 / opsPerMicro;
        for (int fork = 0; fork < 3; fork++) {
            histograms.add(latencies(random.doubles(5000)
                    .mapToLong(chance -> (long) (nanos / (1 - chance)))
                    .toArray()));
        }
        var metrics = List.of(
                paired(
                        Direction.HIGHER,
                        random.doubles(3)
                                .map(noise -> opsPerMicro * (0.9 + noise / 5))
                                .toArray()),
                metric(MetricDescriptor.LATENCY_P50, "ns", Direction.LOWER, nanos * 2),
                metric(MetricDescriptor.LATENCY_P99, "ns", Direction.LOWER, nanos * 100),
                metric(MetricDescriptor.LATENCY_P999, "ns", Direction.LOWER, nanos * 1000),
                metric(MetricDescriptor.LATENCY_MAX, "ns", Direction.LOWER, nanos * 5000),
                metric(MetricDescriptor.FAIRNESS, "", Direction.HIGHER, 0.5 + random.nextDouble() / 2),
                metric(MetricDescriptor.CPU, "ns/op", Direction.LOWER, nanos * 1.5));
        return new Result(key, metrics, histograms, null, null, List.of());
    }
}
