package dev.contend.agent;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.List;
import one.profiler.AsyncProfiler;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * Records a fork's measured iterations with async-profiler, and counts the bytes that they allocate. JMH's own profilers
 * for these are missing from its older versions, or sleep after each iteration.
 */
public final class Sampler implements InternalProfiler {
    /** A constant, so that the harness can name this class without having JMH. */
    public static final String NAME = "dev.contend.agent.Sampler";

    public static final String ALLOCATED = "allocated";

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final AsyncProfiler profiler = AsyncProfiler.getInstance();
    private final String file;
    private int measured;
    private long[] ids = {};
    private long[] before = {};

    /** Takes the file to record in. */
    public Sampler(String file) {
        this.file = file;
    }

    @Override
    public String getDescription() {
        return "Wall-clock samples and allocation, to explain a regression";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (iteration.getType() == IterationType.MEASUREMENT && measured++ == 0) {
            // By the wall clock, which sees waiting too, and needs no right to the kernel's counters.
            execute("start,event=wall,interval=1ms,jfr,file=" + file);
        }
        ids = threads.getAllThreadIds();
        before = threads.getThreadAllocatedBytes(ids);
    }

    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        long[] after = threads.getThreadAllocatedBytes(ids);
        long bytes = 0;
        for (int i = 0; i < ids.length; i++) {
            // A thread that has ended reads -1.
            bytes += ids[i] == Thread.currentThread().getId() ? 0 : Math.max(0, after[i] - before[i]);
        }
        if (iteration.getType() == IterationType.MEASUREMENT && measured == iteration.getCount()) {
            execute("stop");
        }
        double operations = (double) Math.max(1, result.getMetadata().getAllOps());
        return List.of(new ScalarResult(ALLOCATED, (double) bytes / operations, "B/op", AggregationPolicy.AVG));
    }

    private void execute(String command) {
        try {
            profiler.execute(command);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
