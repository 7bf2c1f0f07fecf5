package dev.contend.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.input.PathPatterns;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds a source in {@code fixtures/} as a user would. */
final class UserCode {
    private UserCode() {}

    /** The oldest JMH that users' jars may have, as a class path. */
    static final Path JMH = Command.TARGET.resolve("old-jmh/*");

    static Path jar(String source, Path folder, String... javacOptions) throws IOException {
        return pack(classes(source, UnaryOperator.identity(), folder, javacOptions), folder.resolve(source + ".jar"));
    }

    /** The folder of classes that comes of a source with benchmarks, after an edit. */
    static Path benchmarks(String source, UnaryOperator<String> edit, Path folder) throws IOException {
        String classpath = Stream.concat(
                        PathPatterns.matching(JMH.getParent(), "*.jar").stream(),
                        PathPatterns.matching(Command.TARGET.resolve("lib"), "contend-agent*").stream())
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
        return classes(source, edit, folder, "-proc:full", "-cp", classpath);
    }

    private static Path classes(String source, UnaryOperator<String> edit, Path folder, String... javacOptions)
            throws IOException {
        String name = source + ".java";
        Path edited = Files.writeString(
                Files.createTempDirectory(folder, "source").resolve(name),
                edit.apply(Files.readString(
                        Command.TARGET.resolve("test-classes/fixtures").resolve(name))));
        Path classes = Files.createTempDirectory(folder, "classes");
        var arguments = new ArrayList<>(List.of("--release", "11", "-d", classes.toString(), edited.toString()));
        arguments.addAll(List.of(javacOptions));
        tool("javac", arguments);
        return classes;
    }

    static Path pack(Path classes, Path jar) throws IOException {
        tool("jar", List.of("--create", "--file", jar.toString(), "-C", classes.toString(), "."));
        return jar;
    }

    /** In a process of its own, where the test's class path cannot put our JMH in place of the user's. */
    static void tool(String name, List<String> arguments) throws IOException {
        var command = new ArrayList<>(arguments);
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", name).toString());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
    }
}
