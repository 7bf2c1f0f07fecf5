package dev.contend.harness.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Everything known of one benchmark at one setting.
 *
 * @param metrics the primary metric first; empty for a result that failed
 * @param latencies one histogram for each fork, or none
 * @param failure the cause in one line, or null
 * @param warnings reasons to distrust the scores, each a short phrase
 */
public record Result(
        ResultKey key,
        List<Metric> metrics,
        List<Latencies> latencies,
        @Nullable Setup setup,
        @Nullable String failure,
        List<String> warnings) {

    /** Starts the warning of a result with a fork whose warm-up was ended before it was steady. */
    public static final String COLD = "a fork had not levelled off when its warm-up ended";

    /** The warning of a result of several threads that has too few turns in which they had their cores. */
    public static final String DISTURBED = "the machine was too busy to give the workers their cores";

    /** The warning of a result with a fork whose warm-up was ended by the budget. */
    public static final String OUT_OF_TIME = COLD + ": the budget left no more time";

    /** The warning of a result whose interval is as wide as the rounding of its score. */
    public static final String ROUNDED = "its score was printed with too few digits";

    public Result {
        metrics = List.copyOf(metrics);
        latencies = List.copyOf(latencies);
        warnings = List.copyOf(warnings);
    }

    public static Result failed(ResultKey key, String cause) {
        return new Result(key, List.of(), List.of(), null, cause, List.of());
    }

    public Optional<Metric> metric(String name) {
        return metrics.stream().filter(metric -> metric.name().equals(name)).findFirst();
    }

    /** The same, told apart from its repeats by one more parameter. */
    public Result from(String source) {
        return new Result(
                key.with(key.params().containsKey(Source.PARAM) ? "contend." + Source.PARAM : Source.PARAM, source),
                metrics,
                latencies,
                setup,
                failure,
                warnings);
    }

    /** The cause of its failure, or null. No benchmark that ran has a score of zero. */
    public @Nullable String fault() {
        return primary().filter(score -> score.estimate().value() <= 0).isPresent() ? "its score is 0" : failure;
    }

    public boolean isCold() {
        return warnings.stream().anyMatch(warning -> warning.startsWith(COLD));
    }

    /** If so, its score says little: workers that lack a core stop contending. */
    public boolean isDisturbed() {
        return warnings.contains(DISTURBED);
    }

    /** That of its score; empty where it was not measured. */
    public Optional<Distance> distance() {
        return Arrays.stream(Distance.values())
                .filter(distance -> metric(distance.tripMetric()).isPresent())
                .findFirst();
    }

    /** The time of a cache line between its cores; NaN where it was not measured. */
    public double tripNanos() {
        return distance()
                .flatMap(distance -> metric(distance.tripMetric()))
                .map(trip -> trip.estimate().value())
                .orElse(Double.NaN);
    }

    /** This result, or what was measured of it at the other distance, which is only the score. */
    public Optional<Result> at(Distance wanted) {
        return distance().equals(Optional.of(wanted))
                ? Optional.of(this)
                : metric(wanted.scoreMetric())
                        .map(score -> new Result(
                                key, List.of(score.named(Metric.PRIMARY)), List.of(), setup, null, warnings));
    }

    /** If so, its score tells how fast a simulator is, and not what was simulated. */
    public boolean isSimulated() {
        return metric(MetricDescriptor.VIRTUAL_TIME).isPresent();
    }

    /** Empty for a result that failed. */
    public Optional<Metric> primary() {
        return metric(Metric.PRIMARY);
    }
}
