package dev.contend.cli;

import dev.contend.harness.input.PathPatterns;
import dev.contend.harness.plan.Suite;
import dev.contend.suites.Suites;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say where the benchmarks are, and which of them are meant. */
final class BenchmarkSource {
    @Parameters(
            paramLabel = "PATTERN",
            completionCandidates = SuiteNames.class,
            description = "A suite's name, or a regular expression on benchmark names.")
    List<String> patterns = new ArrayList<>();

    @Option(
            names = "--jar",
            paramLabel = "JAR",
            description =
                    "A jar of JMH benchmarks, in place of the built-in suites; for check, the one that --build leaves.")
    @Nullable
    Path jar;

    @Option(
            names = "--classpath",
            paramLabel = "PATH",
            description = "More jars and class folders, separated as for java.")
    List<File> classpath = new ArrayList<>();

    @Option(names = "--jvm", paramLabel = "PATH", description = "The java launcher or JDK folder for the forks.")
    @Nullable
    Path jvm;

    List<Path> classpathEntries() {
        return classpath.stream()
                .map(File::getPath)
                .flatMap(Pattern.compile(Pattern.quote(File.pathSeparator))::splitAsStream)
                .filter(entry -> !entry.isEmpty())
                .flatMap(entry -> PathPatterns.classpathEntry(entry).stream())
                .toList();
    }

    static final class SuiteNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Suites.all().stream().map(Suite::name).iterator();
        }
    }
}
