package dev.contend.suites.async;

import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.Think;
import dev.contend.suites.worker.Turn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * What does I/O cost with callbacks, fibers and threads, and how long does an urgent handler wait beside a computation?
 *
 * <p>The file is in the page cache and the server is in the same JVM, so nothing waits for a device: the scores show
 * each model's overhead, not how well it hides a slow disk or network. These benchmarks time themselves, so only
 * Contend's runner gives them a meaningful score.
 */
@State(Scope.Benchmark)
public class AsyncBenchmark extends SuiteBenchmark {
    @Param("callbacks")
    public String impl;

    @Param("16")
    public int workers;

    private final CloseableStack resources = new CloseableStack();
    private @Nullable IoLoad traffic;
    private @Nullable UrgentLatency urgency;

    @State(Scope.Benchmark)
    public static class Payload {
        @Param("4096")
        public int bytes;
    }

    @State(Scope.Benchmark)
    public static class Background {
        @Param("5000")
        public int burst;
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    public void file(Turn turn, Payload payload, Think think) throws IOException, InterruptedException {
        if (traffic == null) {
            traffic = over(new ScratchFile(Path.of(System.getProperty("java.io.tmpdir")), payload.bytes), think);
        }
        turn.end(traffic.run(turn.nanos()).report());
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    public void loopback(Turn turn, Payload payload, Think think) throws IOException, InterruptedException {
        if (traffic == null) {
            traffic = over(new Loopback(payload.bytes), think);
        }
        turn.end(traffic.run(turn.nanos()).report());
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @OutputTimeUnit(TimeUnit.MICROSECONDS)
    public void urgent(Turn turn, Background background) throws InterruptedException {
        if (urgency == null) {
            long burstNanos = TimeUnit.MICROSECONDS.toNanos(background.burst);
            urgency = new UrgentLatency(AsyncContender.labelled(impl).sharing(), workers, burstNanos);
        }
        turn.end(urgency.run(turn.nanos(), turn::collect));
    }

    private IoLoad over(IoTarget medium, Think think) throws IOException, InterruptedException {
        return AsyncContender.labelled(impl).traffic(resources.add(medium), workers, think.work());
    }

    @TearDown(Level.Trial)
    public void close() throws IOException {
        resources.close();
    }
}
