package dev.contend.harness.model;

import java.time.Duration;
import java.util.List;

/**
 * How a result's forks were run.
 *
 * @param warmupIterations the most that any of the forks took
 * @param warmupTime the length of one iteration; zero in single-shot mode, as is {@code measurementTime}
 */
public record Setup(
        String jmhVersion,
        String jdkVersion,
        String vmName,
        String vmVersion,
        List<String> jvmArgs,
        int warmupIterations,
        Duration warmupTime,
        int warmupBatchSize,
        Duration measurementTime,
        int measurementBatchSize) {

    public Setup {
        jvmArgs = List.copyOf(jvmArgs);
    }
}
