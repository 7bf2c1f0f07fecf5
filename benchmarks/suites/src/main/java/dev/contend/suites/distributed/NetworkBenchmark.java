package dev.contend.suites.distributed;

import dev.contend.agent.SelfTimed;
import dev.contend.protocol.Algorithm;
import dev.contend.simulation.user.UserAlgorithm;
import dev.contend.suites.table.UsersClass;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.Turn;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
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
 * What the distributed benchmarks share. The score is wall time on every network, so in the simulator it is the
 * simulator's speed. They time themselves, so only Contend's runner gives them a meaningful score.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public abstract class NetworkBenchmark extends SuiteBenchmark {
    @Param("simulated")
    public String network;

    @Param("3")
    public int nodes;

    @Param("high")
    public String load;

    NetworkSession trial;

    /** Each fork draws its own seeds, so that an interval over the forks covers the luck of the schedule. */
    @Setup(Level.Trial)
    public void open() throws InterruptedException {
        trial = new NetworkSession(
                Testbed.named(network), nodes, algorithm(), new SplittableRandom(new Random().nextLong()));
    }

    abstract Algorithm algorithm();

    final void take(Turn turn, Batch<?> batch) throws InterruptedException {
        if (turn.isMeasured()) {
            trial.leaveWarmUp(batch);
        }
        RunTotals totals = trial.fill(turn.nanos(), batch);
        trial.delays.latencies().ifPresent(turn::collect);
        if (!turn.isMeasured()) {
            trial.delays.forgetWarmUp();
        }
        turn.end(totals.report());
    }

    @TearDown(Level.Trial)
    public void close() {
        trial.delays.figures().forEach(total -> SelfTimed.submitTotal(total.metric(), total.value(), total.unit()));
        trial.close();
    }

    /** The built-in one of this name, or else the user's class. */
    static Algorithm named(String id, Algorithm[] among) {
        return Arrays.stream(among)
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseGet(() -> UserAlgorithm.of(UsersClass.named(id)));
    }
}
