package dev.contend.suites.fiber;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.Rounds;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.Think;
import dev.contend.suites.worker.Turn;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What does it cost to switch, create and park a fiber, and how fast are channels between fibers?
 *
 * <p>A group uses one core however many there are, while virtual threads use them all. These benchmarks time themselves,
 * so only Contend's runner gives them a meaningful score.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class FiberBenchmark extends SuiteBenchmark {
    @Param("fiber")
    public String impl;

    @Param("2")
    public int workers;

    private boolean weighed;

    @State(Scope.Benchmark)
    public static class Crowd {
        @Param("1000000")
        public int parked;
    }

    @State(Scope.Benchmark)
    public static class Buffers {
        @Param("100")
        public int capacity;
    }

    @Benchmark
    public void switching(Turn turn, Think think) throws InterruptedException {
        TaskContender contender = contender();
        var switching = new Switching(workers, contender.runsOneAtATime(), think.work());
        turn.end(switching.run(contender.switcher(), turn.nanos()).report());
    }

    @Benchmark
    public void creation(Turn turn, Think think) throws InterruptedException {
        Rounds rounds = Creation.run(contender().tasks(), workers, think.work(), turn.nanos());
        turn.end(rounds.report());
    }

    /**
     * Weighs the crowd once, after the warm-up, since an interpreted frame is larger than a compiled one. A million need a
     * larger heap, and a collector that leaves no dead objects among them.
     */
    @Benchmark
    @Fork(jvmArgsAppend = {"-Xmx3g", "-XX:MarkSweepDeadRatio=0"})
    public void parking(Turn turn, Crowd crowd) throws InterruptedException {
        Tasks tasks = contender().tasks();
        Rounds rounds = new Parking(workers).run(tasks, turn.nanos());
        if (turn.isMeasured() && !weighed) {
            weighed = true;
            // A figure of the fork, not of this turn, which the harness may drop.
            SelfTimed.submitTotal("heap", new Parking(crowd.parked).weigh(tasks), "B/op");
        }
        turn.end(rounds.report());
    }

    @Benchmark
    @BenchmarkMode(Mode.Throughput)
    @OutputTimeUnit(TimeUnit.MICROSECONDS)
    public void stages(Turn turn, Buffers buffers, Think think) throws InterruptedException {
        var contender = Contender.labelled(impl, ChainContender.values()).orElseThrow();
        turn.end(contender.chain().run(workers, buffers.capacity, think.work(), turn.nanos(), turn::collect));
    }

    private TaskContender contender() {
        return Contender.labelled(impl, TaskContender.values()).orElseThrow();
    }
}
