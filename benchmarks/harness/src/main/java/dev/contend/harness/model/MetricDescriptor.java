package dev.contend.harness.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What Contend knows of a secondary metric. Each is declared here and nowhere else, in the order of a ranking's columns.
 * One that is not is still measured, stored and compared.
 *
 * @param heading that of its column in a ranking; empty if it has none
 * @param better null if that follows from the unit
 * @param index how to read it, if it runs from 0 to 1 and gets charts of its own
 */
public record MetricDescriptor(
        String name,
        String heading,
        @Nullable Direction better,
        @Nullable Index index) {
    /** The words for an index: on its axis, under its chart, and in the glossary after a run. */
    public record Index(String axis, String caption, String glossary) {}

    private static final Map<String, MetricDescriptor> ALL = new LinkedHashMap<>();

    /** The messages between nodes for each operation, as counted. */
    public static final String MESSAGES = declare("messages", "messages");

    /** What a formula gives for {@link #MESSAGES}. */
    public static final String EXPECTED_MESSAGES = declare("messages.expected", "formula", Direction.NONE, null);

    /** Starts the name of every metric in a simulator's time, whose unit T is a message's mean delay. */
    public static final String VIRTUAL = "virtual.";

    /** A simulator's time for each operation. */
    public static final String VIRTUAL_TIME = declare(VIRTUAL + "time", "time/op");

    /** The mean time from an exit of a critical section to the entry of a node that was waiting. */
    public static final String HAND_OVER = declare("latency.handover", "hand-over");

    public static final String TIME_TO_LEADER = declare("latency.leader", "to leader");
    public static final String FAILOVER = declare("latency.failover", "failover");
    public static final String TIME_TO_DETECT = declare("latency.detect", "to detect");
    public static final String ABORTS = declare("aborts", "aborts");
    public static final String FALSE_DEADLOCKS = declare("deadlocks.false", "false");
    public static final String MISSED_DEADLOCKS = declare("deadlocks.missed", "missed");
    public static final String LATENCY_MEAN = declare("latency.mean", "mean");
    public static final String LATENCY_P50 = declare("latency.p50", "p50");
    public static final String LATENCY_P99 = declare("latency.p99", "p99");
    public static final String LATENCY_P999 = declare("latency.p999", "p99.9");
    public static final String LATENCY_MAX = declare("latency.max", "max");

    public static final String FAIRNESS = declare(
            "fairness",
            "fairness",
            Direction.HIGHER,
            new Index(
                    "Jain's index",
                    "Fairness is 1 when all workers did the same, and 1/n when one of n did everything.",
                    "1 if all workers did the same share of the work, 1/N if one of N did it all"));

    /** The time of a sequential form over the contender's, both measured in the same turn. */
    public static final String SPEED_UP = declare("speedup", "speed-up", Direction.HIGHER, null);

    /** The speed-up for each worker. */
    public static final String EFFICIENCY = declare("efficiency", "efficiency", Direction.HIGHER, null);

    /** Processor time for each operation. */
    public static final String CPU = declare("cpu", "CPU/op");

    /** The bytes of heap that one parked task keeps. */
    public static final String HEAP = declare("heap", "heap/op");

    /** How often, for each operation, one of Contend's own primitives put a thread to sleep. */
    public static final String PARKS = declare("parks", "parks/op");

    /** How often, for each operation, one of them woke a sleeping thread. */
    public static final String WAKE_UPS = declare("wakeups", "wakeups/op");

    /** The writes in each phase of a barrier that another party waits to see. */
    public static final String SIGNALS = declare("signals", "signals/op");

    public static final String ALLOCATION = declare("gc.alloc.rate.norm", "alloc/op");

    /** How many of a fork's turns were disturbed, and taken again. */
    public static final String RETAKEN = declare("turns.retaken", "");

    private static String declare(String name, String heading) {
        return declare(name, heading, null, null);
    }

    private static String declare(String name, String heading, @Nullable Direction better, @Nullable Index index) {
        ALL.put(name, new MetricDescriptor(name, heading, better, index));
        return name;
    }

    public static List<MetricDescriptor> all() {
        return List.copyOf(ALL.values());
    }

    /** By the metric's name. */
    public static Map<String, Index> indices() {
        var indices = new LinkedHashMap<String, Index>();
        ALL.forEach((name, metric) -> Optional.ofNullable(metric.index).ifPresent(index -> indices.put(name, index)));
        return indices;
    }

    public static Optional<Index> indexOf(String name) {
        return Optional.ofNullable(ALL.get(name)).map(MetricDescriptor::index);
    }

    /** Counts and rates of the JVM's own activity have no direction. */
    public static Direction directionOf(String name, String unit) {
        return Optional.ofNullable(ALL.get(name)).map(MetricDescriptor::better).orElseGet(() -> {
            if (unit.startsWith("ops/")) {
                return Direction.HIGHER;
            }
            return unit.endsWith("/op") || name.startsWith("latency.") || name.startsWith(VIRTUAL)
                    ? Direction.LOWER
                    : Direction.NONE;
        });
    }
}
