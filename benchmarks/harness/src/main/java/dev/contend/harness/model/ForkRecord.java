package dev.contend.harness.model;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is saved of one fork.
 *
 * @param round which of its entry's forks this is, from 0
 * @param warmupTurn the length of the last warm-up turn, and {@code turn} that of the measured ones; null for the plan's
 * @param readings the primary metric first; none if it failed
 * @param latencies a {@link dev.contend.harness.model.Latencies} in its encoded form
 * @param distance that of the cores in the turns behind the readings; null if there was no single known one
 * @param elsewhere the same fork at the other distance, if it had enough turns at both
 */
public record ForkRecord(
        ResultKey key,
        int round,
        int warmups,
        @Nullable Duration warmupTurn,
        @Nullable Duration turn,
        List<MetricSample> readings,
        @Nullable String latencies,
        List<String> warnings,
        @Nullable ForkFailure failure,
        @Nullable Distance distance,
        @Nullable ForkRecord elsewhere) {

    public static ForkRecord failed(ResultKey key, int round, ForkFailure failure) {
        return new ForkRecord(key, round, 0, null, null, List.of(), null, List.of(), failure, null, null);
    }

    /** Whether the budget ended its warm-up. */
    public boolean ranOutOfTime() {
        return warnings.contains(Result.OUT_OF_TIME);
    }

    public Optional<ForkRecord> at(Distance wanted) {
        return distance == wanted
                ? Optional.of(this)
                : Optional.ofNullable(elsewhere).filter(other -> other.distance == wanted);
    }

    public ForkRecord withWarning(String warning) {
        var all = Stream.concat(warnings.stream(), Stream.of(warning)).toList();
        return new ForkRecord(
                key,
                round,
                warmups,
                warmupTurn,
                turn,
                readings,
                latencies,
                all,
                failure,
                distance,
                elsewhere == null ? null : elsewhere.withWarning(warning));
    }

    /**
     * One fork's value of one metric.
     *
     * @param iterations empty where only the whole fork has a value
     */
    public record MetricSample(String name, String unit, double score, List<Double> iterations) {}
}
