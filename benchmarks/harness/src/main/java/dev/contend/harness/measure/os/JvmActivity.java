package dev.contend.harness.measure.os;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Watches from outside what some JVMs do to warm up: compiling, and taking fresh pages of memory.
 *
 * <p>A JVM's own figure for its compiler will not do where there is a better one. It rises only when a compilation ends,
 * so a long one looks like rest, and it counts the time for which a fork was stopped.
 */
public final class JvmActivity {
    /** The kernel knows 15 characters of a name. JDK 26 shortens it in the middle, and earlier ones at the end. */
    private static final Pattern COMPILER = Pattern.compile("C[12] Comp|JVMCI|JIT Com");

    /** Page faults would not do: one can bring in a huge page, and memory that is freed and taken again is no growth. */
    private static final Pattern PEAK_RESIDENT = Pattern.compile("VmHWM:\\s*(\\d+) kB");

    /** By thread, since the JVM ends compiler threads that it no longer needs. */
    private final Map<Path, Long> compiling = new HashMap<>();

    private final Map<Long, Long> resident = new HashMap<>();

    /**
     * What has happened so far, or in some span of time. Both are 0 where the system does not tell.
     *
     * @param compilingNanos for which compiler threads ran or waited for a core
     */
    public record Totals(long compilingNanos, long peakResidentBytes) {
        public static final Totals NONE = new Totals(0, 0);

        public Totals plus(Totals other) {
            return new Totals(compilingNanos + other.compilingNanos, peakResidentBytes + other.peakResidentBytes);
        }

        public Totals since(Totals earlier) {
            return new Totals(compilingNanos - earlier.compilingNanos, peakResidentBytes - earlier.peakResidentBytes);
        }
    }

    public Totals read(Collection<ProcessHandle> jvms) {
        for (ProcessHandle jvm : jvms) {
            for (Path thread : Proc.threadsOf(jvm.pid())) {
                if (isCompiler(Proc.read(thread.resolve("comm")))) {
                    var time = CpuUsage.ThreadTime.parse(Proc.read(thread.resolve("schedstat")));
                    compiling.merge(thread, time.ran() + time.waited(), Math::max);
                }
            }
            Matcher peak = PEAK_RESIDENT.matcher(Proc.read(Path.of("/proc/" + jvm.pid() + "/status")));
            if (peak.find()) {
                resident.merge(jvm.pid(), 1024 * Long.parseLong(peak.group(1)), Math::max);
            }
        }
        return new Totals(sum(compiling.values()), sum(resident.values()));
    }

    static boolean isCompiler(String threadName) {
        return COMPILER.matcher(threadName).lookingAt();
    }

    private static long sum(Collection<Long> counts) {
        return counts.stream().mapToLong(Long::longValue).sum();
    }
}
