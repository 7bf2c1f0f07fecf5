package dev.contend.harness.model;

import java.util.Arrays;
import java.util.Map;
import java.util.OptionalDouble;

/** Converts between the units that JMH writes. */
public final class Units {
    private static final Map<String, Double> NANOSECONDS = Map.ofEntries(
            Map.entry("ns", 1.0),
            Map.entry("nsec", 1.0),
            Map.entry("us", 1e3),
            Map.entry("usec", 1e3),
            Map.entry("\u00b5s", 1e3),
            Map.entry("\u03bcs", 1e3),
            Map.entry("ms", 1e6),
            Map.entry("msec", 1e6),
            Map.entry("s", 1e9),
            Map.entry("sec", 1e9),
            Map.entry("min", 60e9),
            Map.entry("hr", 3600e9),
            Map.entry("day", 86_400e9));

    private Units() {}

    /** What to multiply a value in {@code from} by to have it in {@code to}; empty if they measure different things. */
    public static OptionalDouble factor(String from, String to) {
        String[] source = parts(from);
        String[] target = parts(to);
        double factor = scale(source[0], target[0]) / scale(source[1], target[1]);
        return Double.isNaN(factor) ? OptionalDouble.empty() : OptionalDouble.of(factor);
    }

    public static boolean involvesTime(String unit) {
        return Arrays.stream(parts(unit)).anyMatch(NANOSECONDS::containsKey);
    }

    /** A plain time is for one operation, as old versions wrote it in single-shot mode. */
    private static String[] parts(String unit) {
        return (unit.contains("/") ? unit : unit + "/op").split("/", 2);
    }

    private static double scale(String from, String to) {
        return from.equals(to)
                ? 1
                : NANOSECONDS.getOrDefault(from, Double.NaN) / NANOSECONDS.getOrDefault(to, Double.NaN);
    }
}
