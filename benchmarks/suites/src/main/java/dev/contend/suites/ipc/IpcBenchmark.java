package dev.contend.suites.ipc;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.Work;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * What does each level of isolation cost a message?
 *
 * <p>Without {@code think}, a contender that spins seldom has to sleep. After a pause, waking it costs far
 * more. These benchmarks time themselves, so only Contend's runner gives them a meaningful score.
 */
@State(Scope.Benchmark)
public class IpcBenchmark extends SuiteBenchmark {
    /** The compiler can be idle merely because too few calls have been made yet. Its last tier starts at 15,000. */
    private static final long WARM_MESSAGES = 50_000;

    /** The longest messages would take too long to get there, and make do with about 15,000. */
    private static final long WARM_BYTES = 900_000_000;

    @Param("shared-memory")
    public String impl;

    @Param("2")
    public int workers;

    @Param("64")
    public int bytes;

    @Param("0")
    public String think;

    private Route route;
    private @Nullable RequestDriver driver;

    @Setup(Level.Trial)
    public void connect() throws IOException, InterruptedException {
        route = IpcContender.labelled(impl).route(bytes);
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @OutputTimeUnit(TimeUnit.MICROSECONDS)
    public void roundTrip(Turn turn) throws IOException, InterruptedException {
        if (driver == null) {
            driver = new RequestDriver(bytes, 1, Work.of(think));
        }
        SelfTimed.Report report = run(driver, turn);
        turn.collect(driver.burstTimes());
        turn.end(report);
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    public void stream(Turn turn) throws IOException, InterruptedException {
        if (driver == null) {
            driver = new RequestDriver(bytes, IpcContender.labelled(impl).burst(bytes), Work.of(think));
        }
        turn.end(run(driver, turn));
    }

    private SelfTimed.Report run(RequestDriver driving, Turn turn) throws IOException, InterruptedException {
        long sentBefore = driving.sent();
        long cpuBefore = cpuNanos();
        route.turn(driving, turn.nanos());
        long messages = driving.sent() - sentBefore;
        SelfTimed.Report report = new SelfTimed.Report(messages, (double) driving.nanos(), messages)
                .with("cpu", (double) (cpuNanos() - cpuBefore) / (double) messages, "ns/op");
        boolean cold = !turn.isMeasured() && driving.sent() < WARM_MESSAGES && driving.sent() * bytes < WARM_BYTES;
        return cold ? report.stillCold() : report;
    }

    /** Another process's clock ticks only every 10 ms, which evens out over a fork's turns. */
    private long cpuNanos() {
        return route.processes().stream()
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos())
                .sum();
    }

    @TearDown(Level.Trial)
    public void close() throws IOException, InterruptedException {
        route.close();
    }
}
