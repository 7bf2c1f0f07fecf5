package dev.contend.harness.measure.os;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What Linux's scheduler has counted for a JVM and the processors that it may use: so far, or in some span. All times are
 * in nanoseconds, and 0 on other systems.
 *
 * @param threads by the kernel's ids; not the JIT compiler's, whose work is no part of a steady state
 * @param own the processor time of the JVM and the processes that it started
 * @param idle that of those processors, in whole {@link #TICK}s for each
 * @param stolen what a hypervisor or a container's quota withheld
 */
public record CpuUsage(long wall, Map<Integer, ThreadTime> threads, long own, long idle, long stolen) {
    /** The unit of {@code /proc/stat}. */
    public static final long TICK = 10_000_000;

    private static final CpuQuota QUOTA = CpuQuota.current();
    private static final Pattern PROCESSOR =
            Pattern.compile("(?m)^cpu(\\d+)(?: \\d+){3} (?<idle>\\d+) (?<io>\\d+)(?: \\d+){2} (?<steal>\\d+)");

    /** For how long a thread had a core, and for how long it could have run but had none. */
    public record ThreadTime(long ran, long waited) {
        static final ThreadTime NONE = new ThreadTime(0, 0);

        /** Takes the text of a thread's {@code schedstat}, which is empty if there is none. */
        public static ThreadTime parse(String schedstat) {
            String[] times = schedstat.split(" ", -1);
            return times.length > 2 ? new ThreadTime(Long.parseLong(times[0]), Long.parseLong(times[1])) : NONE;
        }

        public ThreadTime since(ThreadTime earlier) {
            return new ThreadTime(ran - earlier.ran, waited - earlier.waited);
        }
    }

    /** Exact only while the JVM is stopped or idle, since the kernel adds to a thread's times when it switches threads. */
    public static CpuUsage of(ProcessHandle jvm, Collection<ProcessHandle> family, List<Integer> processors) {
        var threads = new HashMap<Integer, ThreadTime>();
        for (Path thread : Proc.threadsOf(jvm.pid())) {
            if (!JvmActivity.isCompiler(Proc.read(thread.resolve("comm")))) {
                threads.put(
                        Integer.valueOf(String.valueOf(thread.getFileName())),
                        ThreadTime.parse(Proc.read(thread.resolve("schedstat"))));
            }
        }
        long own = Libc.LINUX
                ? family.stream()
                        .mapToLong(process -> Libc.cpuNanos(process.pid()))
                        .sum()
                : 0;
        long idle = 0;
        long stolen = 0;
        Matcher line = PROCESSOR.matcher(Proc.read(Path.of("/proc/stat")));
        while (line.find()) {
            if (processors.contains(Integer.valueOf(line.group(1)))) {
                idle += Long.parseLong(line.group("idle")) + Long.parseLong(line.group("io"));
                stolen += Long.parseLong(line.group("steal"));
            }
        }
        return new CpuUsage(
                System.nanoTime(),
                threads,
                own,
                idle * TICK,
                stolen * TICK + QUOTA.throttled().toNanos());
    }

    public CpuUsage since(CpuUsage earlier) {
        var spent = new HashMap<Integer, ThreadTime>();
        threads.forEach(
                (thread, time) -> spent.put(thread, time.since(earlier.threads.getOrDefault(thread, ThreadTime.NONE))));
        return new CpuUsage(
                wall - earlier.wall, spent, own - earlier.own, idle - earlier.idle, stolen - earlier.stolen);
    }
}
