package dev.contend.ipc;

import dev.contend.channel.ChannelClosedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parent's side of one run of a {@link Jvm}. Over the control channel it sends the number of arguments and each of
 * them. Then the child asks for classes and may report a failure. Closing the channel cancels the child.
 */
final class Parent {
    /** The first character of each of the child's messages. */
    static final String WANTS_CLASS = "C";

    static final String FAILED = "F";

    private static final int SIGNALLED = 128;
    private static final int MOST_SIGNALS = 64;

    private final Process process;
    private final IpcChannel<byte[]> control;
    private final String mainClass;
    private final @Nullable ClassLoader loader;
    private final Bell exit = new Bell();
    private @Nullable String stackTrace;

    Parent(Process process, IpcChannel<byte[]> control, String mainClass, @Nullable ClassLoader loader) {
        this.process = process;
        this.control = control;
        this.mainClass = mainClass;
        this.loader = loader;
    }

    void supervise(List<String> arguments, Duration grace) throws IOException, InterruptedException {
        // Not Process.onExit, which needs a free thread of the common pool.
        Io.daemon("contend-ipc-child", this::reportExit);
        try {
            process.getOutputStream().close();
            serve(arguments);
            exit.await(() -> {}, this::hasExited, Patience.ENDLESS);
        } finally {
            if (!hasExited()) {
                cancel(grace);
            }
        }
        int status = process.exitValue();
        if (status != 0 || stackTrace != null) {
            throw new JvmFailedException(mainClass + " (process " + process.pid() + ") " + fate(status), status);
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

    private void serve(List<String> arguments) throws IOException, InterruptedException {
        try {
            control.send(Codec.longs().encode((long) arguments.size()));
            for (String argument : arguments) {
                control.send(Codec.text().encode(argument));
            }
            while (true) {
                String message = new String(control.receive(), StandardCharsets.UTF_8);
                if (message.startsWith(WANTS_CLASS)) {
                    control.send(classFile(message.substring(1)));
                } else {
                    stackTrace = message.substring(1);
                }
            }
        } catch (ChannelClosedException _) {
            // The child is ending, and its status will tell how.
        }
    }

    /** Empty if there is none. */
    private byte[] classFile(String name) throws IOException {
        try (InputStream file = loader == null ? null : loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
            return file == null ? new byte[0] : file.readAllBytes();
        }
    }

    private void cancel(Duration grace) {
        // Once the child has gone, nothing tells whose they were.
        List<ProcessHandle> descendants = new ArrayList<>(process.descendants().toList());
        control.close();
        if (!exit.awaitUninterruptibly(this::hasExited, Patience.of(grace))) {
            descendants.addAll(process.descendants().toList());
            process.destroyForcibly();
            exit.awaitUninterruptibly(this::hasExited, Patience.ENDLESS);
        }
        Descendants.kill(descendants);
    }

    private boolean hasExited() {
        return !process.isAlive();
    }

    private String fate(int status) {
        if (stackTrace != null) {
            return "failed with " + stackTrace.stripTrailing();
        }
        boolean signalled = status > SIGNALLED && status <= SIGNALLED + MOST_SIGNALS;
        return "exited with status " + status + (signalled ? ", as after signal " + (status - SIGNALLED) : "");
    }
}
