package dev.contend.ipc;

import dev.contend.internal.Waiter;
import dev.contend.process.Body;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.security.CodeSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A body that runs a class's {@code main} method in a new JVM, so {@code Par} and {@code Fork} start, join and cancel
 * it like any other member. It is immutable, and each run starts a JVM of its own.
 *
 * <p>The child has this JVM's Java, class path, environment, working folder, standard output and standard error, and
 * no input. Classes that are on no class path, like those of a program run from source, are handed to it on demand.
 *
 * <p>Cancelling interrupts the child's main thread, and lets the JVM exit when that has ended. After the {@linkplain
 * #grace grace} it is killed. The child does the same by itself if this JVM ends in any way. Either way, and when it
 * exits, its descendants are ended too.
 */
public final class Jvm implements Body {
    private static final Duration USUAL_GRACE = Duration.ofSeconds(2);

    private final String mainClass;
    private final @Nullable ClassLoader loader;
    private final List<String> arguments;
    private final List<String> options;
    private final Duration grace;

    private Jvm(
            String mainClass,
            @Nullable ClassLoader loader,
            List<String> arguments,
            List<String> options,
            Duration grace) {
        this.mainClass = mainClass;
        this.loader = loader;
        this.arguments = arguments;
        this.options = options;
        this.grace = grace;
    }

    /**
     * A JVM that runs this class, which has a {@code main} method of any form that {@code java} accepts. If it fails or
     * is cancelled, a channel whose address is one of the arguments closes with an error even if it was never joined.
     */
    public static Jvm of(Class<?> mainClass, String... arguments) {
        return new Jvm(mainClass.getName(), mainClass.getClassLoader(), List.of(arguments), List.of(), USUAL_GRACE);
    }

    /** The same for the class with this binary name. */
    public static Jvm of(String mainClass, String... arguments) {
        Objects.requireNonNull(mainClass, "The class's name is null");
        return new Jvm(
                mainClass, Thread.currentThread().getContextClassLoader(), List.of(arguments), List.of(), USUAL_GRACE);
    }

    /** A copy with these options for {@code java}, such as {@code -Xmx64m}. This JVM's own are not passed on. */
    public Jvm options(String... options) {
        return new Jvm(mainClass, loader, arguments, List.of(options), grace);
    }

    /** A copy that has so long to end when it is cancelled, instead of 2 seconds. */
    public Jvm grace(Duration grace) {
        if (grace.isNegative()) {
            throw new IllegalArgumentException("The grace is negative: " + grace);
        }
        return new Jvm(mainClass, loader, arguments, options, grace);
    }

    /**
     * In a child, its place among the members of its constructor, from 0.
     *
     * @throws IllegalStateException in a JVM that was started in another way
     */
    public static int pid() {
        return ChildJvmMain.pid();
    }

    /**
     * Starts the JVM and waits for it. However this ends, the JVM has ended first.
     *
     * @throws JvmFailedException if its main method threw, or its exit status is not 0. If it was cancelled as well,
     *     this is suppressed by the {@link InterruptedException}, where {@code Par} and {@code Fork} find it
     */
    @Override
    public void run(int pid) throws InterruptedException {
        Waiter.checkInterrupt();
        boolean succeeded = false;
        try (var control = IpcChannel.open(Transport.UNIX_SOCKET, Codec.bytes())) {
            Process process = new ProcessBuilder(command(control.address(), pid))
                    .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            new ChildJvmHandle(process, control, mainClass, loader).supervise(arguments, grace);
            succeeded = true;
        } catch (IOException e) {
            throw Io.unchecked(e);
        } finally {
            if (!succeeded) {
                arguments.forEach(
                        argument -> Endpoint.giveUpOn(argument, mainClass + " ended before it joined the channel"));
            }
            SharedFile.sweep();
        }
    }

    private List<String> command(String control, int pid) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // A JVM that is killed would leave that file behind.
        command.add("-XX:+PerfDisableSharedMem");
        command.addAll(List.of("-cp", classPath()));
        command.addAll(options);
        command.add("-D" + IpcDirectory.PROPERTY + "=" + IpcDirectory.path().getParent());
        command.addAll(List.of(
                ChildJvmMain.class.getName(),
                mainClass,
                control,
                String.valueOf(pid),
                String.valueOf(Waiter.nanos(grace))));
        return command;
    }

    private static String classPath() {
        Stream<String> modules = ModuleLayer.boot().configuration().modules().stream()
                .flatMap(module -> module.reference().location().stream())
                .filter(location -> "file".equals(location.getScheme()))
                .map(location -> Path.of(location).toString());
        return Stream.concat(Stream.of(System.getProperty("java.class.path", ""), ownLocation()), modules)
                .filter(entry -> !entry.isEmpty())
                .distinct()
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** This library may have come from a class loader of the application's own. */
    private static String ownLocation() {
        CodeSource source = Jvm.class.getProtectionDomain().getCodeSource();
        URL location = source == null ? null : source.getLocation();
        try {
            return location != null && location.getProtocol().equals("file")
                    ? Path.of(location.toURI()).toString()
                    : "";
        } catch (URISyntaxException _) {
            return "";
        }
    }
}
