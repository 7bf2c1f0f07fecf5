package dev.contend.suites.worker;

import dev.contend.agent.SelfTimed;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** The JMH iteration that a self-timed benchmark fills with one invocation, and the fork's latencies. */
@State(Scope.Benchmark)
public class Turn {
    /** Two digits keep each worker's histogram to a few kilobytes, at 1% precision. */
    private static final int DIGITS = 2;

    /** One for each measured turn, since the harness may not count them all. */
    private final List<Histogram> latencies = new ArrayList<>();

    private IterationParams iteration;
    private Control control;

    /** It grows as needed, so no wait is too long for it. */
    public static Histogram newHistogram() {
        return new Histogram(DIGITS);
    }

    @Setup(Level.Iteration)
    public void begin(IterationParams iteration, Control control) {
        this.iteration = iteration;
        this.control = control;
        if (isMeasured()) {
            latencies.add(newHistogram());
        }
    }

    public long nanos() {
        return iteration.getTime().convertTo(TimeUnit.NANOSECONDS);
    }

    /** False in the warm-up. */
    public boolean isMeasured() {
        return iteration.getType() == IterationType.MEASUREMENT;
    }

    /** Keeps a worker's latencies, unless this is the warm-up, and clears them. */
    public void collect(Histogram ofWorker) {
        if (isMeasured()) {
            latencies.getLast().add(ofWorker);
        }
        ofWorker.reset();
    }

    /** Reports the iteration, and waits for JMH's timer, or JMH would invoke the benchmark once more. */
    public void end(SelfTimed.Report report) {
        SelfTimed.submit(report);
        while (!control.stopMeasurement) {
            LockSupport.parkNanos(100_000);
        }
    }

    @TearDown(Level.Trial)
    public void submitLatencies() {
        for (Histogram ofTurn : latencies) {
            var buffer = ByteBuffer.allocate(ofTurn.getNeededByteBufferCapacity() + 64);
            int length = ofTurn.encodeIntoCompressedByteBuffer(buffer);
            SelfTimed.submitLatencies(Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length)));
        }
    }
}
