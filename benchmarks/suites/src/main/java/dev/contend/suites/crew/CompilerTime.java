package dev.contend.suites.crew;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * How long the JIT compiler has worked. The JVM's own figure is elapsed time, which also runs while a fork is stopped in
 * the middle of a compilation, so on Linux the compiler threads' processor time is read instead.
 */
final class CompilerTime {
    private static final Path THREADS = Path.of("/proc/self/task");
    private static final long MILLIS_PER_TICK = 10;

    /** Among the fields that follow a thread's name in its {@code stat}. System time comes next. */
    private static final int USER_TIME = 11;

    private CompilerTime() {}

    static long totalMillis() {
        return totalMillis(THREADS);
    }

    /** Of any JVM. Other systems than Linux do not tell, and then this one's figure stands in. */
    static long totalMillis(ProcessHandle jvm) {
        return totalMillis(Path.of("/proc", String.valueOf(jvm.pid()), "task"));
    }

    private static long totalMillis(Path folder) {
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(folder)) {
            long ticks = 0;
            for (Path thread : threads) {
                ticks += ticksIfCompiler(thread);
            }
            return ticks * MILLIS_PER_TICK;
        } catch (IOException notLinux) {
            // There is none under -Xint.
            var jit = ManagementFactory.getCompilationMXBean();
            return jit == null ? 0 : jit.getTotalCompilationTime();
        }
    }

    private static long ticksIfCompiler(Path thread) {
        try {
            String stat = Files.readString(thread.resolve("stat"), ISO_8859_1);
            if (!stat.contains(" Compiler")) {
                return 0;
            }
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return Long.parseLong(fields[USER_TIME]) + Long.parseLong(fields[USER_TIME + 1]);
        } catch (IOException justEnded) {
            return 0;
        }
    }
}
