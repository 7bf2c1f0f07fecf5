package dev.contend.harness.measure.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.contend.harness.measure.os.Commands;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.PathPatterns;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a project builds its jar of benchmarks.
 *
 * @param command for the shell; null if the jar is already there
 * @param jar relative to the project's folder; its last name may be a glob
 */
public record BuildRecipe(@Nullable String command, Path jar) {
    private static final int LINES_OF_A_FAILURE = 3;

    /** What was given, or else what Maven's JMH archetype or Gradle's JMH plugin would need. */
    public static BuildRecipe of(@Nullable String command, @Nullable Path jar, boolean mustBuild) {
        if (jar != null && (command != null || !mustBuild)) {
            return new BuildRecipe(command, jar);
        }
        BuildRecipe usual;
        if (exists("pom.xml")) {
            usual = new BuildRecipe(
                    (exists("mvnw") ? "./mvnw" : "mvn") + " -B package -DskipTests", Path.of("target/benchmarks.jar"));
        } else if (exists("build.gradle") || exists("build.gradle.kts")) {
            usual = new BuildRecipe(
                    (exists("gradlew") ? "./gradlew" : "gradle") + " jmhJar",
                    Path.of("build/libs").resolve("*-jmh.jar"));
        } else {
            throw new InputException(
                    "There is no Maven or Gradle build here. Say how to build the benchmarks with --build CMD --jar PATH, or give two jars with --base and --new.");
        }
        return new BuildRecipe(command == null ? usual.command : command, jar == null ? usual.jar : jar);
    }

    private static boolean exists(String file) {
        return Files.exists(Path.of(file));
    }

    /** Builds the working tree in place, and returns its jar. */
    public Path buildHere(Consumer<String> tell) throws IOException, InterruptedException {
        Path here = Path.of("").toAbsolutePath();
        if (command != null) {
            tell.accept("Building the working tree: " + command);
            Path log = Files.createTempFile("contend-build", ".log");
            run(here, log, "The working tree", "Fix it, or set --build.");
            Files.delete(log);
        } else {
            tell.accept("Using " + jar + " as it is. To have it built first, give --build.");
        }
        return findJar(here, "the working tree");
    }

    void run(Path folder, Path log, String what, String remedy) throws IOException, InterruptedException {
        List<String> shell = File.separatorChar == '/'
                ? List.of("/bin/sh", "-c", requireNonNull(command))
                : List.of("cmd", "/c", requireNonNull(command));
        Process build = Commands.start(Git.withoutCallersRepository(Commands.of(shell))
                .directory(folder.toFile())
                .redirectOutput(log.toFile()));
        var stop = new Thread(() -> Stream.concat(build.descendants(), Stream.of(build.toHandle()))
                .toList()
                .forEach(ProcessHandle::destroy));
        Runtime.getRuntime().addShutdownHook(stop);
        build.waitFor();
        try {
            Runtime.getRuntime().removeShutdownHook(stop);
        } catch (IllegalStateException shuttingDown) {
            throw new CancellationException("the build was stopped");
        }
        if (build.exitValue() != 0) {
            throw new InputException(what + " does not build: '" + command + "' exited with " + build.exitValue() + ". "
                    + remedy + "\n" + gist(log) + "The whole output is in " + log);
        }
    }

    Path findJar(Path folder, String what) {
        Path wanted = folder.resolve(jar).normalize();
        List<Path> found = Files.exists(wanted)
                ? List.of(wanted)
                : PathPatterns.matching(requireNonNull(wanted.getParent()), String.valueOf(wanted.getFileName()));
        if (found.size() != 1) {
            throw new InputException("In " + what + ", "
                    + (found.isEmpty() ? "there is no " + jar : jar + " fits " + found.size() + " files")
                    + ". Name the jar of JMH benchmarks with --jar, and the command that builds it with --build.");
        }
        return found.getFirst();
    }

    /** The first lines that speak of an error, or else the last. */
    private static String gist(Path log) throws IOException {
        List<String> lines = new String(Files.readAllBytes(log), UTF_8)
                .replaceAll("\\e\\[[\\d;]*m", "")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        List<String> errors = lines.stream()
                .filter(Pattern.compile("(?i)\\berror\\b").asPredicate())
                .toList();
        return (errors.isEmpty() ? lines.subList(Math.max(0, lines.size() - LINES_OF_A_FAILURE), lines.size()) : errors)
                .stream()
                        .limit(LINES_OF_A_FAILURE)
                        .map(line -> "  " + line + "\n")
                        .collect(joining());
    }
}
