package dev.contend.harness.measure.plan;

import dev.contend.harness.model.Mode;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * One benchmark in one mode, with what its annotations, or else JMH's defaults, ask for.
 *
 * @param threads negative for JMH's "all the cores" (-1) and "half of them" (-2)
 * @param groupSize the threads of one {@code @Group}; JMH runs a multiple of it
 * @param timeout zero without a {@code @Timeout}
 * @param listEntry its line in JMH's list of benchmarks, from which a fork runs it
 */
public record BenchmarkInfo(
        String name,
        Mode mode,
        int threads,
        int groupSize,
        Map<String, List<String>> params,
        int forks,
        Pace pace,
        int warmupBatchSize,
        int batchSize,
        List<String> jvmArgs,
        Duration timeout,
        String listEntry,
        boolean needsNewerJdk) {

    /** The number that JMH runs when asked for {@code wanted}. */
    int actualThreads(int wanted, int cores) {
        int count = wanted > 0 ? wanted : Math.max(1, cores / -wanted);
        return Math.ceilDiv(count, groupSize) * groupSize;
    }

    String className() {
        return name.substring(0, name.lastIndexOf('.'));
    }
}
