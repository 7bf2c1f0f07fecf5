package dev.contend.ipc;

import dev.contend.channel.Channel;
import dev.contend.channel.ChannelClosedException;
import dev.contend.internal.Deadline;
import dev.contend.internal.Exits;
import dev.contend.internal.Failures;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** The main class of every {@link Jvm}. It runs the user's, and answers to the {@link ChildJvmHandle}. */
final class ChildJvmMain {
    /** The exit status after a cancellation: that of a program that Ctrl-C has ended. */
    static final int CANCELLED = 130;

    private static final int FAILED = 1;
    private static final int LONGEST_STACK_TRACE = 16_000;

    private static volatile int pid = -1;

    private final IpcChannel<byte[]> control;
    private final Duration grace;
    private final Channel<byte[]> classFiles = Channel.unbounded();
    private final Thread main = Thread.currentThread();
    private volatile boolean cancelled;

    private ChildJvmMain(IpcChannel<byte[]> control, Duration grace) {
        this.control = control;
        this.grace = grace;
    }

    /** Takes the user's class, the control channel's address, the process id and the grace in nanoseconds. */
    static void main(String[] arguments) throws InterruptedException {
        pid = Integer.parseInt(arguments[2]);
        try {
            new ChildJvmMain(
                            IpcChannel.join(arguments[1], Codec.bytes()),
                            Duration.ofNanos(Long.parseLong(arguments[3])))
                    .run(arguments[0]);
        } catch (UncheckedIOException | ChannelClosedException _) {
            // Cancelled or orphaned before it began.
            SharedFile.sweep();
            System.exit(FAILED);
        }
    }

    static int pid() {
        if (pid < 0) {
            throw new IllegalStateException("This JVM was not started by Jvm");
        }
        return pid;
    }

    private void run(String mainClass) throws InterruptedException {
        String[] arguments = new String[Math.toIntExact(Codec.longs().decode(control.receive()))];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = Codec.text().decode(control.receive());
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::tidyUp, "contend-ipc-tidy"));
        Io.daemon("contend-ipc-parent", this::listen);
        try {
            ClassLoader loader = new ParentsClasses();
            main.setContextClassLoader(loader);
            MainMethod.invoke(Class.forName(mainClass, false, loader), arguments);
        } catch (Throwable failure) {
            List<Throwable> failures = cancelled ? Failures.besideCancellation(failure) : List.of(failure);
            failures.forEach(this::report);
            System.exit(failures.isEmpty() ? CANCELLED : FAILED);
        }
    }

    private void report(Throwable failure) {
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        trace.getBuffer().setLength(Math.min(trace.getBuffer().length(), LONGEST_STACK_TRACE));
        String kind = failure instanceof ChannelClosedException ? ChildJvmHandle.CUT_OFF : ChildJvmHandle.FAILED;
        try {
            // The channel is all but empty, so there is room.
            control.trySend((kind + trace).getBytes(StandardCharsets.UTF_8));
        } catch (ChannelClosedException _) {
            main.getThreadGroup().uncaughtException(main, failure);
        }
    }

    private void listen() {
        try {
            while (true) {
                byte[] message = control.receive();
                if (Arrays.equals(message, ChildJvmHandle.cancellation())) {
                    stop();
                } else {
                    classFiles.send(message);
                }
            }
        } catch (ChannelClosedException | InterruptedException _) {
            classFiles.close();
            stop();
        }
    }

    /** The parent has cancelled this JVM, or has died and so cannot kill it. */
    private void stop() {
        if (!cancelled) {
            cancelled = true;
            main.interrupt();
            Io.daemon("contend-ipc-stop", () -> {
                Exits.await(main);
                System.exit(CANCELLED);
            });
            Io.daemon("contend-ipc-halt", this::haltAfterGrace);
        }
    }

    private void haltAfterGrace() {
        new WakeupSignal().awaitUninterruptibly(() -> false, Deadline.after(grace));
        try {
            Descendants.kill(ProcessHandle.current().children().toList());
            SharedFile.leaveAll();
            SharedFile.sweep();
        } finally {
            Runtime.getRuntime().halt(CANCELLED);
        }
    }

    private void tidyUp() {
        Descendants.end(ProcessHandle.current().descendants().toList());
        if (control.isClosed()) {
            SharedFile.sweep();
        }
    }

    /** Asks the parent for what the class path lacks. A class loader's own lock keeps it to one request at a time. */
    private final class ParentsClasses extends ClassLoader {
        ParentsClasses() {
            super(ClassLoader.getSystemClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] file;
            try {
                control.trySend((ChildJvmHandle.WANTS_CLASS + name).getBytes(StandardCharsets.UTF_8));
                file = Io.shielded(this::answer);
            } catch (ChannelClosedException e) {
                throw new ClassNotFoundException(name, e);
            }
            if (file.length == 0) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, file, 0, file.length);
        }

        private byte[] answer() throws IOException {
            try {
                return classFiles.receive();
            } catch (InterruptedException e) {
                throw new IOException(e);
            }
        }
    }
}
