package dev.contend.agent;

import dev.contend.agent.ForkMessage.Kind;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.Version;

/** Describes the benchmarks on the class path, as the user's own JMH and JDK see them. */
public final class CatalogMain {
    private static final String HINTS_FILE_FLAG = "-XX:CompileCommandFile=";

    private CatalogMain() {}

    /** Takes the file to write, then the profilers to try. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        var catalog = new ForkMessage(Kind.CATALOG)
                .with("jmhVersion", Version.getPlainVersion())
                .with("jdkVersion", Runtime.version().toString())
                .with("vmName", System.getProperty("java.vm.name"))
                .with("vmVersion", System.getProperty("java.vm.version"))
                .with("maxHeap", Runtime.getRuntime().maxMemory())
                .withAll("inputArguments", ManagementFactory.getRuntimeMXBean().getInputArguments())
                .withAll("flags", flagsForForks());
        for (String profiler : List.of(args).subList(1, args.length)) {
            Profilers.problem(profiler)
                    .ifPresent(problem -> catalog.with("badProfiler", profiler).with("profilerProblem", problem));
        }
        for (BenchmarkListEntry entry : BenchmarkList.defaultList().getAll(new SilentOutput(), List.of())) {
            for (Mode mode : Mode.values()) {
                if (mode != Mode.All && (entry.getMode() == mode || entry.getMode() == Mode.All)) {
                    catalog.withPart(describe(entry, mode));
                }
            }
        }
        try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(Path.of(args[0]))))) {
            catalog.writeTo(out);
        }
        // A profiler may have started threads.
        System.exit(0);
    }

    /** What JMH gives its own forks: blackholes and inlining hints. Its file of hints goes when this JVM exits. */
    private static List<String> flagsForForks() throws IOException {
        var added = new ArrayList<String>();
        CompilerHints.addCompilerHints(added);
        var flags = new ArrayList<String>();
        if (Runtime.version().feature() >= 24) {
            // Or every fork's log would hold the JDK's warning about JMH's use of Unsafe.
            flags.add("--sun-misc-unsafe-memory-access=allow");
        }
        for (String flag : added) {
            if (flag.startsWith(HINTS_FILE_FLAG)) {
                flags.add("-XX:CompileCommand=quiet");
                for (String hint : Files.readAllLines(Path.of(flag.substring(HINTS_FILE_FLAG.length())))) {
                    flags.add("-XX:CompileCommand=" + hint);
                }
            } else {
                flags.add(flag);
            }
        }
        return flags;
    }

    private static ForkMessage describe(BenchmarkListEntry entry, Mode mode) throws ReflectiveOperationException {
        boolean singleShot = mode == Mode.SingleShotTime;
        String suffix = singleShot ? "_SINGLESHOT" : "";
        TimeValue warmupTime =
                singleShot ? TimeValue.NONE : entry.getWarmupTime().orElse(Defaults.WARMUP_TIME);
        TimeValue iterationTime =
                singleShot ? TimeValue.NONE : entry.getMeasurementTime().orElse(Defaults.MEASUREMENT_TIME);
        var jvmArgs = new ArrayList<>(entry.getJvmArgsPrepend().orElse(List.of()));
        jvmArgs.addAll(entry.getJvmArgs().orElse(List.of()));
        jvmArgs.addAll(entry.getJvmArgsAppend().orElse(List.of()));

        var benchmark = new ForkMessage(Kind.BENCHMARK)
                .with("name", entry.getUsername())
                .with("mode", mode.shortLabel())
                .with("threads", entry.getThreads().orElse(1))
                .with("groupSize", Arrays.stream(entry.getThreadGroups()).sum())
                .with("forks", entry.getForks().orElse(jmhDefault("MEASUREMENT_FORKS")))
                .with("warmups", entry.getWarmupIterations().orElse(jmhDefault("WARMUP_ITERATIONS" + suffix)))
                .with("warmupNanos", warmupTime.convertTo(TimeUnit.NANOSECONDS))
                .with("warmupBatch", entry.getWarmupBatchSize().orElse(1))
                .with(
                        "iterations",
                        entry.getMeasurementIterations().orElse(jmhDefault("MEASUREMENT_ITERATIONS" + suffix)))
                .with("iterationNanos", iterationTime.convertTo(TimeUnit.NANOSECONDS))
                .with("batch", entry.getMeasurementBatchSize().orElse(1))
                .with("timeoutNanos", entry.getTimeout().orElse(TimeValue.NONE).convertTo(TimeUnit.NANOSECONDS))
                .with("listEntry", entry.toLine())
                .with("needsNewerJdk", needsNewerJdk(entry))
                .withAll("jvmArgs", jvmArgs);
        entry.getParams()
                .orElse(Map.of())
                .forEach((name, values) -> benchmark.withPart(
                        new ForkMessage(Kind.PARAM).with("name", name).withAll("values", List.of(values))));
        return benchmark;
    }

    /** By reflection, or javac would copy in the constant of the JMH that we compile against. */
    private static int jmhDefault(String name) throws ReflectiveOperationException {
        return Defaults.class.getField(name).getInt(null);
    }

    private static boolean needsNewerJdk(BenchmarkListEntry entry) {
        try {
            Class.forName(entry.getUserClassQName(), false, CatalogMain.class.getClassLoader());
            return false;
        } catch (ClassNotFoundException | LinkageError e) {
            // Other causes, preview features among them, may be cured by the flags of the benchmark's own fork.
            return e instanceof UnsupportedClassVersionError && e.toString().contains("more recent version");
        }
    }
}
