package dev.contend.ipc;

import dev.contend.channel.ChannelClosedException;
import dev.contend.internal.Deadline;
import dev.contend.internal.Exits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The parent's side of one run of a {@link Jvm}. Over the control channel it sends the number of arguments and each of
 * them. Then the child asks for classes and may report failures, also after it has been cancelled. If the channel
 * closes, that cancels the child too.
 */
final class ChildJvmHandle {
    /** The first character of each of the child's messages. */
    static final String WANTS_CLASS = "C";

    static final String FAILED = "F";

    /** A failure because a channel had closed, which is to be expected when its users are cancelled together. */
    static final String CUT_OFF = "X";

    private static final int SIGNALLED = 128;
    private static final int MOST_SIGNALS = 64;

    private final Process process;
    private final IpcChannel<byte[]> control;
    private final String mainClass;
    private final @Nullable ClassLoader loader;
    private final WakeupSignal exit = new WakeupSignal();

    /** Each with its first character. Read once the server has ended. */
    private final List<String> reports = new ArrayList<>();

    /** Answers the child, on a thread that no cancellation or suspension reaches. Null until the child has begun. */
    private @Nullable Thread server;

    private boolean killed;

    ChildJvmHandle(Process process, IpcChannel<byte[]> control, String mainClass, @Nullable ClassLoader loader) {
        this.process = process;
        this.control = control;
        this.mainClass = mainClass;
        this.loader = loader;
    }

    /** No class file is so short. */
    static byte[] cancellation() {
        return new byte[1];
    }

    void supervise(List<String> arguments, Duration grace) throws IOException, InterruptedException {
        // Not Process.onExit, which needs a free thread of the common pool.
        Io.daemon("contend-ipc-child", this::reportExit);
        try {
            process.getOutputStream().close();
            begin(arguments);
            exit.await(() -> {}, this::hasExited, Deadline.NEVER);
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            cancel(grace);
            // The child's failure may be the very reason why it was cancelled.
            if (server != null && failedBesideCancellation()) {
                e.addSuppressed(failure());
            }
            throw e;
        }
        if (!lastReports().isEmpty() || process.exitValue() != 0) {
            throw failure();
        }
    }

    private void reportExit() {
        while (!hasExited()) {
            try {
                process.waitFor();
            } catch (InterruptedException _) {
                // The parent relies on this thread until the child has gone.
            }
        }
        Endpoint.giveUpOn(control.address(), "The JVM did not start");
        exit.ring();
    }

    private void begin(List<String> arguments) throws InterruptedException {
        try {
            control.send(Codec.longs().encode((long) arguments.size()));
            for (String argument : arguments) {
                control.send(Codec.text().encode(argument));
            }
        } catch (ChannelClosedException _) {
            // The child is ending, and its status will tell how.
        }
        server = Io.daemon("contend-ipc-server", this::serve);
    }

    private void serve() {
        try (control) {
            while (true) {
                String message = new String(control.receive(), StandardCharsets.UTF_8);
                if (message.startsWith(WANTS_CLASS)) {
                    control.send(classFile(message.substring(1)));
                } else {
                    reports.add(message);
                }
            }
        } catch (ChannelClosedException | InterruptedException _) {
            // The child is ending, or will now that the channel is closed.
        }
    }

    /** Empty if there is none to be read. */
    private byte[] classFile(String name) {
        try (InputStream file = loader == null ? null : loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
            return file == null ? new byte[0] : file.readAllBytes();
        } catch (IOException _) {
            return new byte[0];
        }
    }

    private void cancel(Duration grace) {
        // Once the child has gone, nothing tells whose they were.
        List<ProcessHandle> descendants =
                new ArrayList<>(hasExited() ? List.of() : process.descendants().toList());
        askToStop();
        if (!exit.awaitUninterruptibly(this::hasExited, Deadline.after(grace))) {
            descendants.addAll(process.descendants().toList());
            killed = true;
            process.destroyForcibly();
            exit.awaitUninterruptibly(this::hasExited, Deadline.NEVER);
        }
        Descendants.kill(descendants);
    }

    private void askToStop() {
        try {
            if (server == null || !control.trySend(cancellation())) {
                control.close();
            }
        } catch (ChannelClosedException _) {
            // It is ending already.
        }
    }

    private boolean hasExited() {
        return !process.isAlive();
    }

    /** For a child that has exited. */
    private List<String> lastReports() {
        if (server != null) {
            Exits.await(server);
        }
        return reports;
    }

    private boolean failedBesideCancellation() {
        int status = process.exitValue();
        return lastReports().isEmpty()
                ? !killed && status != 0 && status != ChildJvmMain.CANCELLED
                : reports.stream().anyMatch(report -> report.startsWith(FAILED));
    }

    private JvmFailedException failure() {
        int status = process.exitValue();
        return new JvmFailedException(mainClass + " (process " + process.pid() + ") " + fate(status), status);
    }

    private String fate(int status) {
        if (!reports.isEmpty()) {
            return reports.stream()
                    .map(report -> "failed with " + report.substring(1).stripTrailing())
                    .collect(Collectors.joining("\nand "));
        }
        boolean signalled = status > SIGNALLED && status <= SIGNALLED + MOST_SIGNALS;
        return "exited with status " + status + (signalled ? ", as after signal " + (status - SIGNALLED) : "");
    }
}
