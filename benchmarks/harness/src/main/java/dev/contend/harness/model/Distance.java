package dev.contend.harness.model;

import java.util.Locale;

/**
 * How far apart a fork's cores are, by the time that a cache line takes from one to another. Contenders can rank
 * differently at each, so scores are never averaged over both.
 */
public enum Distance {
    /** They share a cache, as on one chiplet. */
    NEAR,
    FAR;

    /** Cores that share a cache take 15 to 70 ns, and those on different chiplets or sockets 100 to 300. */
    private static final double LEAST_FAR_NANOS = 100;

    /** A trip's time varies by less than this factor while the cores stay where they are. */
    private static final double LEAST_MOVE = 1.5;

    public static Distance of(double tripNanos) {
        return tripNanos < LEAST_FAR_NANOS ? NEAR : FAR;
    }

    /** Whether the cores have moved between two trips, and are not just close to the line between near and far. */
    public static boolean differs(double tripNanos, double otherNanos) {
        return of(tripNanos) != of(otherNanos) && Math.abs(Math.log(tripNanos / otherNanos)) > Math.log(LEAST_MOVE);
    }

    public Distance other() {
        return this == NEAR ? FAR : NEAR;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The metric with a trip's time. A result has it for the distance that its score is from. */
    public String tripMetric() {
        return "distance." + word();
    }

    /** The metric with the score at this distance, in a result whose own score is from the other. */
    public String scoreMetric() {
        return Metric.PRIMARY + "." + word();
    }
}
