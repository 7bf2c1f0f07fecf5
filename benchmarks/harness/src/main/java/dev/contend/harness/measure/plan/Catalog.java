package dev.contend.harness.measure.plan;

import java.nio.file.Path;
import java.util.List;

/**
 * What a class path offers, as its own JMH on the chosen JDK sees it.
 *
 * @param flags the JVM flags that JMH gives its forks
 * @param inputArguments those that the JVM got from the user, through its environment too
 * @param maxHeap in bytes, under the user's JVM arguments
 */
public record Catalog(
        Path java,
        List<Path> classpath,
        String jmhVersion,
        String jdkVersion,
        String vmName,
        String vmVersion,
        List<String> flags,
        List<String> inputArguments,
        long maxHeap,
        List<BenchmarkInfo> benchmarks) {

    public boolean has(String benchmark) {
        return benchmarks.stream().anyMatch(each -> each.name().equals(benchmark));
    }

    /** The same benchmarks and JVM on another class path. */
    public Catalog on(List<Path> other) {
        return new Catalog(
                java, other, jmhVersion, jdkVersion, vmName, vmVersion, flags, inputArguments, maxHeap, benchmarks);
    }
}
