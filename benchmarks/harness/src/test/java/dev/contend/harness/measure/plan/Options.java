package dev.contend.harness.measure.plan;

import dev.contend.harness.model.Distance;
import dev.contend.harness.model.run.Pairing;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Builds {@link RunOptions} for a test, which sets the few fields that it cares about. */
public final class Options {
    public List<String> patterns;
    public List<Integer> threads = List.of();
    public List<Integer> cores = List.of();
    public Map<String, List<String>> params = new TreeMap<>();
    public Integer forks;
    public String versus;
    public Pairing pairing;
    public Duration turn;
    public Duration warmup;

    /** No option: a test that runs forks puts it in their pace. */
    public Duration warmupLimit = Duration.ofMillis(1);

    public Duration grace;
    public Distance distance;
    public Duration budget;
    public long seed = 1;
    public List<String> profilers = List.of();
    public Path jvm;
    public List<String> jvmArgs = List.of();
    public List<Path> classpath = List.of();
    public List<String> impls = List.of();

    public Options(String... patterns) {
        this.patterns = List.of(patterns);
    }

    public Options param(String name, String... values) {
        params.put(name, List.of(values));
        return this;
    }

    public RunOptions build() {
        RunOptions options = RunOptions.NONE
                .withAll(RunOption.PATTERNS, patterns)
                .withAll(RunOption.THREADS, threads)
                .withAll(RunOption.CORES, cores)
                .withParams(params)
                .with(RunOption.SEED, seed)
                .withAll(RunOption.PROFILERS, profilers)
                .withAll(RunOption.JVM_ARGS, jvmArgs)
                .withAll(RunOption.CLASSPATH, classpath)
                .withAll(RunOption.IMPLS, impls);
        return options.withAll(RunOption.FORKS, Stream.ofNullable(forks).toList())
                .withAll(RunOption.VERSUS, Stream.ofNullable(versus).toList())
                .withAll(RunOption.PAIRING, Stream.ofNullable(pairing).toList())
                .withAll(RunOption.TURN, Stream.ofNullable(turn).toList())
                .withAll(RunOption.WARMUP, Stream.ofNullable(warmup).toList())
                .withAll(RunOption.GRACE, Stream.ofNullable(grace).toList())
                .withAll(RunOption.JVM, Stream.ofNullable(jvm).toList())
                .withAll(RunOption.DISTANCE, Stream.ofNullable(distance).toList())
                .withAll(RunOption.BUDGET, Stream.ofNullable(budget).toList());
    }
}
