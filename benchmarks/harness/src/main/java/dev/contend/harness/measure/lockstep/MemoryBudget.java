package dev.contend.harness.measure.lockstep;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many forks may be alive at once. */
public final class MemoryBudget {
    private static final Pattern MAX_HEAP = Pattern.compile("(?:-Xmx|-XX:MaxHeapSize=)(\\d+)([kKmMgGtT]?)");
    private static final long BESIDES_THE_HEAP = 192L << 20;
    private static final double SHARE_OF_MEMORY = 0.8;

    private MemoryBudget() {}

    /**
     * At least one. A heap limit is taken at its word. Without one, a fork is taken to need half the JVM's default,
     * about what the young generation grows to. The processes that it starts need {@code children} bytes more.
     */
    public static int forksAlive(List<String> jvmArgs, long children, long defaultMaxHeap, long memory) {
        long heap = defaultMaxHeap / 2;
        for (String argument : jvmArgs) {
            Matcher limit = MAX_HEAP.matcher(argument);
            if (limit.matches()) {
                String unit = limit.group(2).toLowerCase(Locale.ROOT);
                heap = Long.parseLong(limit.group(1)) << (unit.isEmpty() ? 0 : 10 * (1 + "kmgt".indexOf(unit)));
            }
        }
        return Math.max(1, (int) ((double) memory * SHARE_OF_MEMORY / (double) (heap + BESIDES_THE_HEAP + children)));
    }
}
