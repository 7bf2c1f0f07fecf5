package dev.contend.harness.measure.fork;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.contend.agent.CatalogMain;
import dev.contend.agent.ForkMessage;
import dev.contend.harness.measure.os.Commands;
import dev.contend.harness.measure.plan.BenchmarkInfo;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Asks a JVM like the forks what is on its class path. That also tries the JDK, its arguments and the profilers. */
public final class BenchmarkDiscovery {
    private static final String BENCHMARK_LIST = "META-INF/BenchmarkList";
    private static final Duration TIME_LIMIT = Duration.ofSeconds(60);
    private static final List<String> PROFILERS =
            List.of("gc", "stack", "comp", "cl", "pauses", "mempool", "jfr", "async");

    private BenchmarkDiscovery() {}

    /** Describes {@code jar}, with the options' class path behind it. The benchmarks may be in either. */
    public static Catalog describe(Path jar, RunOptions options) throws IOException, InterruptedException {
        var classpath = Stream.concat(Stream.of(jar), options.all(RunOption.CLASSPATH).stream())
                .toList();
        boolean listed = listsBenchmarks("--jar", jar);
        for (Path path : options.all(RunOption.CLASSPATH)) {
            if (!Files.exists(path)) {
                throw new InputException("--classpath " + path + ": no such file or folder.");
            }
            listed |= listsBenchmarks("--classpath", path);
        }
        if (!listed) {
            throw noBenchmarks(jar);
        }
        Path java = JavaCommand.launcher(options.get(RunOption.JVM));
        ForkMessage answer = ask(java, classpath, options);
        if (answer.has("badProfiler")) {
            String name = answer.text("badProfiler");
            String problem = "--prof " + name + ": " + answer.text("profilerProblem");
            throw problem.contains("no such")
                    ? Spelling.unknown(problem, name, PROFILERS)
                    : new InputException(problem + ".");
        }
        if (answer.parts().isEmpty()) {
            throw noBenchmarks(jar);
        }
        return new Catalog(
                java,
                classpath,
                answer.text("jmhVersion"),
                answer.text("jdkVersion"),
                answer.text("vmName"),
                answer.text("vmVersion"),
                answer.texts("flags"),
                answer.texts("inputArguments"),
                answer.whole("maxHeap"),
                answer.parts().stream().map(BenchmarkDiscovery::benchmark).toList());
    }

    private static boolean listsBenchmarks(String option, Path jar) {
        if (Files.isDirectory(jar)) {
            return Files.exists(jar.resolve(BENCHMARK_LIST));
        }
        try (var file = new JarFile(jar.toFile())) {
            return file.getEntry(BENCHMARK_LIST) != null;
        } catch (IOException e) {
            throw InputException.of(
                    option + " " + jar + " cannot be read as a jar", e, "Check the path, or build it first.");
        }
    }

    private static InputException noBenchmarks(Path jar) {
        return new InputException("--jar " + jar + " has no JMH benchmarks: " + BENCHMARK_LIST
                + " is missing or empty.\n" + "Build it with jmh-generator-annprocess as an annotation processor.");
    }

    private static ForkMessage ask(Path java, List<Path> classpath, RunOptions options)
            throws IOException, InterruptedException {
        Path answer = Files.createTempFile("contend-catalog", ".bin");
        Path log = Files.createTempFile("contend-catalog", ".log");
        var arguments = Stream.concat(Stream.of(answer.toString()), options.all(RunOption.PROFILERS).stream())
                .toList();
        var command = Commands.logged(
                JavaCommand.of(java, options.all(RunOption.JVM_ARGS), classpath, CatalogMain.class, arguments), log);
        try {
            if (!Commands.runWithin(command, TIME_LIMIT) || Files.size(answer) == 0) {
                throw explain(new String(Files.readAllBytes(log), UTF_8), java, options);
            }
            try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(answer)))) {
                return ForkMessage.readFrom(in);
            }
        } finally {

            Files.deleteIfExists(answer);
            Files.deleteIfExists(log);
        }
    }

    private static InputException explain(String log, Path java, RunOptions options) {
        if (log.contains("UnsupportedClassVersionError: dev/contend/agent")) {
            return new InputException("--jvm " + java + " is too old: forks need Java 11 or later.");
        }
        if (log.contains("NoClassDefFoundError: org/openjdk/jmh")) {
            return new InputException("--jar " + options.get(RunOption.JAR) + " does not contain JMH itself."
                    + " Use the jar that has its dependencies inside, or add them with --classpath.");
        }
        if (log.contains("NoSuchMethodError") && log.contains("org.openjdk.jmh")) {
            return new InputException(
                    "--jar " + options.get(RunOption.JAR) + " has too old a JMH. Rebuild it with 1.19 or later.");
        }
        String said = log.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("Picked up "))
                .limit(2)
                .collect(joining(" "));
        return new InputException(java + " cannot list the benchmarks: "
                + (said.isEmpty() ? "it gave no answer." : said) + "\nCheck --jvm, --jvm-args and --classpath.");
    }

    private static BenchmarkInfo benchmark(ForkMessage message) {
        var params = new TreeMap<String, List<String>>();
        message.parts().forEach(param -> params.put(param.text("name"), param.texts("values")));
        return new BenchmarkInfo(
                message.text("name"),
                Mode.byShortName(message.text("mode")).orElseThrow(),
                message.integer("threads"),
                message.integer("groupSize"),
                params,
                message.integer("forks"),
                Pace.fixed(
                        message.integer("warmups"),
                        Duration.ofNanos(message.whole("warmupNanos")),
                        message.integer("iterations"),
                        Duration.ofNanos(message.whole("iterationNanos"))),
                message.integer("warmupBatch"),
                message.integer("batch"),
                message.texts("jvmArgs"),
                Duration.ofNanos(message.whole("timeoutNanos")),
                message.text("listEntry"),
                message.flag("needsNewerJdk"));
    }
}
