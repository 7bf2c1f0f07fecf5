package dev.contend.harness.measure.fork;

import static java.util.stream.Collectors.joining;

import dev.contend.agent.HarnessSocket;
import dev.contend.harness.model.input.InputException;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts together the command line of a JVM that holds the agent. */
public final class JavaCommand {
    private JavaCommand() {}

    /** The jar or folder that a class was loaded from. */
    public static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** An absolute path for {@code --jvm}. A bare name, such as {@code java}, is sought on the {@code PATH} as a shell does. */
    public static Path locate(Path jvm) {
        Stream<Path> onPath = jvm.getParent() != null
                ? Stream.empty()
                : Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                        .flatMap(folder -> Stream.of(Path.of(folder, jvm.toString()), Path.of(folder, jvm + ".exe")));
        return Stream.concat(
                        Stream.of(jvm, jvm.resolve("bin/java"), jvm.resolve("bin/java.exe"))
                                .filter(Files::isRegularFile)
                                .map(_ -> jvm),
                        onPath.filter(file -> Files.isRegularFile(file) && Files.isExecutable(file)))
                .findFirst()
                .orElse(jvm)
                .toAbsolutePath();
    }

    /** The launcher that {@code --jvm} means, which may name a JDK's folder. By default, our own. */
    static Path launcher(@Nullable Path jvm) {
        Path given = jvm == null ? Path.of(System.getProperty("java.home")) : jvm;
        return Stream.of(given, given.resolve("bin/java"), given.resolve("bin/java.exe"))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(
                        () -> new InputException("--jvm " + given + ": neither a java launcher nor a JDK's folder."));
    }

    static List<String> of(
            Path java, List<String> jvmArgs, List<Path> classpath, Class<?> main, List<String> arguments) {
        var command = new ArrayList<String>();
        command.add(java.toString());
        command.addAll(jvmArgs);
        command.add("-cp");
        // The agent goes first, in case the user's jar bundles another version of it.
        command.add(Stream.concat(Stream.of(locationOf(HarnessSocket.class)), classpath.stream())
                .map(Path::toString)
                .collect(joining(File.pathSeparator)));
        command.add(main.getName());
        command.addAll(arguments);
        return command;
    }

    /** The text of a file that {@code java @file} reads as these arguments. */
    static String argumentFile(List<String> arguments) {
        return arguments.stream()
                .map(argument -> '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + "\"\n")
                .collect(joining());
    }
}
