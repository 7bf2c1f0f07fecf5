package dev.contend.harness.measure.plan;

import java.util.List;
import java.util.Map;

/**
 * One case of a suite's profile, before the user's options replace any axis.
 *
 * @param contenders empty for a benchmark that has none
 * @param fixedThreads whether the benchmark makes sense with these threads only
 * @param leastCores on fewer the case is left out
 */
public record Workload(
        String benchmark,
        int threads,
        int cores,
        Map<String, String> params,
        List<String> contenders,
        boolean fixedThreads,
        int leastCores) {}
