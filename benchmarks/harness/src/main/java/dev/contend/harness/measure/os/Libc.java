package dev.contend.harness.measure.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The few calls that Java has no API for. */
@SuppressWarnings("restricted") // The command's manifest enables native access.
final class Libc {
    static final boolean LINUX = System.getProperty("os.name").equals("Linux");
    static final boolean MAC = System.getProperty("os.name").startsWith("Mac");

    /** Room for 8,192 processors, the most that Linux can be built for. */
    private static final int MASK_WORDS = 128;

    static final int CALLING_THREAD = 0;
    private static final Map<String, MethodHandle> FUNCTIONS = new ConcurrentHashMap<>();

    private Libc() {}

    static void kill(long pid, int signal) {
        // It fails only for a process that has died, which its supervisor finds out by itself.
        var _ = call(function("kill", JAVA_INT, JAVA_INT), (int) pid, signal);
    }

    static boolean isTerminal(int descriptor) {
        return call(function("isatty", JAVA_INT), descriptor) == 1;
    }

    static int currentProcessor() {
        return call(function("sched_getcpu"));
    }

    /** That of all its threads, ended ones too, and not rounded to ticks as in {@code /proc}. 0 if it has gone. */
    static long cpuNanos(long pid) {
        try (var arena = Arena.ofConfined()) {
            var clock = arena.allocate(JAVA_INT);
            var time = arena.allocate(JAVA_LONG, 2);
            boolean known = call(function("clock_getcpuclockid", JAVA_INT, ADDRESS), (int) pid, clock) == 0
                    && call(function("clock_gettime", JAVA_INT, ADDRESS), clock.get(JAVA_INT, 0), time) == 0;
            return known ? time.getAtIndex(JAVA_LONG, 0) * 1_000_000_000 + time.getAtIndex(JAVA_LONG, 1) : 0;
        }
    }

    /** The processors that the calling thread may use; none if the system will not say. */
    static BitSet affinity() {
        try (var arena = Arena.ofConfined()) {
            var mask = arena.allocate(JAVA_LONG, MASK_WORDS);
            var function = function("sched_getaffinity", JAVA_INT, JAVA_LONG, ADDRESS);
            return call(function, CALLING_THREAD, mask.byteSize(), mask) == 0
                    ? BitSet.valueOf(mask.toArray(JAVA_LONG))
                    : new BitSet();
        }
    }

    static boolean setAffinity(int thread, BitSet processors) {
        try (var arena = Arena.ofConfined()) {
            var mask = arena.allocateFrom(JAVA_LONG, Arrays.copyOf(processors.toLongArray(), MASK_WORDS));
            var function = function("sched_setaffinity", JAVA_INT, JAVA_LONG, ADDRESS);
            return call(function, thread, mask.byteSize(), mask) == 0;
        }
    }

    private static MethodHandle function(String name, MemoryLayout... parameters) {
        return FUNCTIONS.computeIfAbsent(name, _ -> {
            Linker linker = Linker.nativeLinker();
            return linker.downcallHandle(
                    linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, parameters));
        });
    }

    private static int call(MethodHandle function, Object... arguments) {
        try {
            return (int) function.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException("a call to the C library failed", e);
        }
    }
}
