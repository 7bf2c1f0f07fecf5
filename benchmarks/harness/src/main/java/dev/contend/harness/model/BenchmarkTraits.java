package dev.contend.harness.model;

import java.util.List;
import java.util.Map;

/**
 * What a report may know of a built-in benchmark.
 *
 * @param suite its suite's name
 * @param floors the costs of the machine that it cannot avoid
 * @param idealSpeedUp whether its speed-up is the most that the machine allows
 */
public record BenchmarkTraits(String suite, List<Cost> floors, boolean idealSpeedUp) {
    /**
     * Something that another benchmark measures, and how many times in a row this one pays for it.
     *
     * @param betweenThreads whether it is paid only where there are two threads, and depends on their cores and parameters
     * @param usualParams those to assume where this benchmark has none of the name
     */
    public record Cost(
            String name,
            String benchmark,
            boolean betweenThreads,
            int perOperation,
            int perLatency,
            Map<String, String> usualParams) {}
}
