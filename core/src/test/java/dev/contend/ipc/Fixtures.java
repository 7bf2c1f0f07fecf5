package dev.contend.ipc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.internal.Deadline;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** What the tests of this package share. */
final class Fixtures {
    static final Duration BRIEFLY = Duration.ofMillis(20);
    static final Duration LONG = Duration.ofSeconds(60);
    static final String[] QUICK_START = {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx256m"};

    private static final AtomicInteger NAMES = new AtomicInteger();

    private Fixtures() {}

    /** Both ends of a channel, in this JVM. */
    record Ends<T>(IpcChannel<T> near, IpcChannel<T> far) implements AutoCloseable {
        static <T> Ends<T> over(Transport transport, Codec<T> codec) throws InterruptedException {
            IpcChannel<T> near = IpcChannel.open(transport, codec);
            return new Ends<>(near, IpcChannel.join(near.address(), codec));
        }

        @Override
        public void close() {
            near.close();
            far.close();
        }
    }

    static Jvm jvm(Class<?> main, String... arguments) {
        return Jvm.of(main, arguments).options(QUICK_START);
    }

    /** A name that no other run of the tests has. Like a channel's, it starts with the process id. */
    static String name() {
        return ProcessHandle.current().pid() + "-test" + NAMES.incrementAndGet();
    }

    static List<Path> filesOf(long pid) throws IOException {
        try (Stream<Path> files = Files.list(IpcDirectory.path())) {
            return files.filter(file -> file.getFileName().toString().startsWith(pid + "-"))
                    .toList();
        }
    }

    static List<Path> ownFiles() throws IOException {
        return filesOf(ProcessHandle.current().pid());
    }

    static byte[] bytes(int seed, int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(seed).nextBytes(bytes);
        return bytes;
    }

    /** A zombie counts as ended: in a container there may be nobody to collect it. */
    static boolean hasEnded(long pid) {
        try {
            return ProcessHandle.of(pid).isEmpty()
                    || Files.readString(Path.of("/proc/" + pid + "/stat")).contains(") Z ");
        } catch (IOException _) {
            return ProcessHandle.of(pid).isEmpty();
        }
    }

    static void eventually(String what, BooleanSupplier condition) throws InterruptedException {
        assertThat(new LockPoller().await(condition, Deadline.after(LONG)))
                .as(what)
                .isTrue();
    }

    static boolean keepsJvmAlive() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().startsWith("contend-ipc") && !thread.isDaemon());
    }

    static long cpuNanos(Thread thread) {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId());
    }
}
