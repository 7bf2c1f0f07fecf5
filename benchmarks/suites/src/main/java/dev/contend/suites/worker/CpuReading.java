package dev.contend.suites.worker;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashMap;

/**
 * The processor time of every platform thread, carriers of virtual threads included. The whole process's clock would
 * add the collector and the compiler, but it ticks only every 10 ms, which is half a turn.
 */
final class CpuReading {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final long[] ids;
    private final long[] nanos;
    private final long takenAt;

    private CpuReading(long[] ids) {
        this.ids = ids;
        nanos = THREADS.getThreadCpuTime(ids);
        takenAt = System.nanoTime();
    }

    static CpuReading now() {
        return new CpuReading(THREADS.getAllThreadIds());
    }

    double coresBusySince(CpuReading earlier) {
        var before = new HashMap<Long, Long>();
        for (int i = 0; i < earlier.ids.length; i++) {
            before.put(earlier.ids[i], earlier.nanos[i]);
        }
        long sum = 0;
        for (int i = 0; i < ids.length; i++) {
            // A thread that has just ended reads -1.
            sum += Math.max(0, nanos[i] - before.getOrDefault(ids[i], 0L));
        }
        return (double) sum / (double) (takenAt - earlier.takenAt);
    }
}
