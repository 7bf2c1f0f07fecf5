package dev.contend.harness.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fork's value of one metric.
 *
 * @param iterations the values of the measured iterations; empty where only the whole fork has one, as for percentiles
 * @param heat forks with the same heat ran together in lockstep and form a pair; null for a fork that ran alone
 */
public record ForkScore(
        double score, List<Double> iterations, @Nullable String heat) {
    /** Starts the name of a heat whose forks are in two runs. Other names mean something only within their own run. */
    public static final String SHARED_HEAT = "shared:";

    public ForkScore {
        iterations = Doubles.copyOf(iterations);
    }
}
