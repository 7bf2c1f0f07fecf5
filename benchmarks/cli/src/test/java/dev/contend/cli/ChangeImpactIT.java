package dev.contend.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.os.Commands;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Slowdowns that a comparison of two builds could miss. Each must fail the gate, and leave a bystander unaffected. */
@DisabledOnOs(OS.WINDOWS)
class ChangeImpactIT {
    private static final String SERVICE = "META-INF/services/com.acme.Hidden$Source";
    private static final String LIBRARY = "com/acme/Library.class";
    private static final String PLUGIN = "com/acme/Hidden$Plugin.class";

    @TempDir
    static Path compiled;

    private static Path fast;
    private static Path slow;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile() throws IOException {
        fast = UserCode.benchmarks("Hidden", UnaryOperator.identity(), compiled);
        slow = UserCode.benchmarks("Hidden", source -> source.replace("NANOS = 100", "NANOS = 200"), compiled);
        Files.createDirectories(fast.resolve(SERVICE).getParent());
        Files.createDirectories(slow.resolve(SERVICE).getParent());
        Files.writeString(fast.resolve(SERVICE), "com.acme.Hidden$Plugin");
        Files.writeString(slow.resolve(SERVICE), "com.acme.Hidden$SlowPlugin");
    }

    /** Writes a jar of the files that a build has and that pass the test, with some from the slow build. */
    private Path jar(String name, Path build, Predicate<String> includes, String... slowFiles) throws IOException {
        Path jar = folder.resolve(name);
        Files.createDirectories(jar.getParent());
        var manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Class-Path", "dependency.jar");
        try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                Stream<Path> files = Files.walk(build)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String entry = build.relativize(file).toString();
                if (includes.test(entry)) {
                    out.putNextEntry(new ZipEntry(entry));
                    Files.copy(List.of(slowFiles).contains(entry) ? slow.resolve(entry) : file, out);
                }
            }
        }
        return jar;
    }

    private Command.Outcome check(Path base, Path candidate, String pattern, String... classpath) throws Exception {
        return Command.run(
                folder,
                "check --forks 1 --turn 1ms --no-explain --out out " + pattern,
                "--base",
                base,
                "--new",
                candidate,
                "--classpath",
                Stream.concat(Stream.of(classpath), Stream.of(UserCode.JMH.toString()))
                        .collect(joining(File.pathSeparator)));
    }

    private Map<String, String> verdicts(Command.Outcome outcome) {
        assertThat(folder.resolve("out/comparison.json")).as(outcome.err()).exists();
        return Command.json(folder.resolve("out/comparison.json"))
                .get("results")
                .valueStream()
                .collect(Collectors.toMap(
                        result -> result.get("benchmark").asString().replaceAll(".*Hidden\\.|\\.run", ""),
                        result -> result.get("verdict").asString()));
    }

    private void assertCaught(String benchmark, Path base, Path candidate) throws Exception {
        var outcome = check(base, candidate, "Idle|" + benchmark);

        assertThat(verdicts(outcome)).isEqualTo(Map.of(benchmark, "regressed", "Idle", "unaffected"));
        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.out()).contains("Hidden." + benchmark + ".run");
    }

    @ParameterizedTest
    @CsvSource({
        "Direct, " + LIBRARY,
        "Callback, " + PLUGIN,
        "Lambda, com/acme/Hidden$Doubling.class",
        "Annotated, com/acme/Hidden$Api.class",
        "Constant, com/acme/Hidden$Strategy.class",
        "Reflective, " + PLUGIN,
        "Late, " + PLUGIN,
        "Service, " + PLUGIN,
        "Service, " + SERVICE,
        "Argument, META-INF/BenchmarkList"
    })
    void aChangedFileIsFound(String benchmark, String file) throws Exception {
        assertCaught(benchmark, jar("old.jar", fast, _ -> true), jar("new.jar", fast, _ -> true, file));
    }

    @Test
    void aChangedDependencyIsFound() throws Exception {
        jar("old/dependency.jar", fast, LIBRARY::equals);
        jar("new/dependency.jar", slow, LIBRARY::equals);
        Predicate<String> own = Predicate.not(LIBRARY::equals);

        assertCaught("Direct", jar("old/b.jar", fast, own), jar("new/b.jar", fast, own));
    }

    @Test
    void aFileBesideTheJarIsFound() throws Exception {
        Path base = jar("old/b.jar", fast, _ -> true);
        Path candidate = jar("new/b.jar", fast, _ -> true);
        Files.writeString(base.resolveSibling("nanos"), "100");
        Files.writeString(candidate.resolveSibling("nanos"), "200");

        assertCaught("Neighbour", base, candidate);
    }

    @Test
    void aChangedNativeLibraryIsFound() throws Exception {
        Assumptions.assumeTrue(Commands.output("cc", "--version").isPresent(), "needs a C compiler");
        for (var side : Map.of("old", 100, "new", 200).entrySet()) {
            Path build = Files.createDirectories(folder.resolve(side.getKey() + "/native"));
            Path source = Files.writeString(
                    build.resolveSibling("acme.c"),
                    "int Java_com_acme_Hidden_00024Jni_nanos(void) { return " + side.getValue() + "; }");
            assertThat(Commands.output(
                            "cc", "-shared", "-o", build.resolve("libacme.so").toString(), source.toString()))
                    .isPresent();
            jar(side.getKey() + "/dependency.jar", build, _ -> true);
        }

        assertCaught("Jni", jar("old/b.jar", fast, _ -> true), jar("new/b.jar", fast, _ -> true));
    }

    @Test
    void aShortForkClearsASetUpThatLoadsOtherClasses() throws Exception {
        var outcome = check(jar("old.jar", fast, _ -> true), jar("new.jar", fast, _ -> true, LIBRARY), "Reflective");

        assertThat(verdicts(outcome)).isEqualTo(Map.of("Reflective", "unaffected"));
    }

    @Test
    void twoLibrariesShareOneJarOfBenchmarks() throws Exception {
        Path benchmarks = jar("benchmarks.jar", fast, Predicate.not(LIBRARY::equals));

        var outcome = check(
                jar("old.jar", fast, LIBRARY::equals),
                jar("new.jar", slow, LIBRARY::equals),
                "Idle|Direct",
                benchmarks.toString());

        assertThat(verdicts(outcome)).isEqualTo(Map.of("Direct", "regressed", "Idle", "unaffected"));
    }

    @Test
    void aNewBenchmarkRunsOnTheOldLibrary() throws Exception {
        Path older = UserCode.benchmarks(
                "Hidden",
                source -> source.replace("NANOS = 100", "NANOS = 200")
                        .replace("class Direct extends Scored", "class Unused"),
                folder);

        var outcome = check(jar("old.jar", older, _ -> true), jar("new.jar", fast, _ -> true), "Idle|Direct");

        assertThat(verdicts(outcome)).isEqualTo(Map.of("Direct", "improved", "Idle", "unaffected"));
    }
}
