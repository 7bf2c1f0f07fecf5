package dev.contend.harness.result;

import java.util.Set;

/** Which way a metric improves. */
public enum Direction {
    HIGHER,
    LOWER,
    NONE;

    /** The direction of a secondary metric. Counts and rates of the JVM's own activity have none, nor has a formula. */
    public static Direction ofSecondary(String name, String unit) {
        if (Set.of(Metric.FAIRNESS, Metric.SPEED_UP, Metric.EFFICIENCY).contains(name) || unit.startsWith("ops/")) {
            return HIGHER;
        }
        if (name.equals(Metric.EXPECTED_MESSAGES)) {
            return NONE;
        }
        return unit.endsWith("/op") || name.startsWith("latency.") || name.startsWith(Metric.VIRTUAL) ? LOWER : NONE;
    }
}
