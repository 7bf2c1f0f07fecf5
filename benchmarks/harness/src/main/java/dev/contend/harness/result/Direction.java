package dev.contend.harness.result;

import java.util.Set;

/** Which way a metric improves. */
public enum Direction {
    HIGHER,
    LOWER,
    NONE;

    /** The direction of a secondary metric. Counts and rates of the JVM's own activity have none. */
    public static Direction ofSecondary(String name, String unit) {
        if (Set.of(Metric.FAIRNESS, Metric.SPEED_UP, Metric.EFFICIENCY).contains(name) || unit.startsWith("ops/")) {
            return HIGHER;
        }
        return unit.endsWith("/op") || name.startsWith("latency.") ? LOWER : NONE;
    }
}
