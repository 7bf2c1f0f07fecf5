package dev.contend.suites.process;

import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.Rounds;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.Think;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.Work;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What does it cost to run processes in parallel, and to pass a message between two?
 *
 * <p>Members that do nothing flatter whoever runs them on one thread, as fibers and a pool do; {@code think} gives them
 * work. These benchmarks time themselves, so only Contend's runner gives them a meaningful score.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class ProcessBenchmark extends SuiteBenchmark {
    @Param("par-virtual")
    public String impl;

    @Param("4")
    public int workers;

    private @Nullable ProcessTree family;
    private @Nullable SavinaProgram program;

    @State(Scope.Benchmark)
    public static class Load {
        @Param("0")
        public String think;

        @Param("virtual")
        public String kind;
    }

    @State(Scope.Benchmark)
    public static class Tree {
        @Param("10")
        public int branches;
    }

    @Benchmark
    public void flat(Turn turn, Load load) throws InterruptedException {
        take(turn, workers, load);
    }

    @Benchmark
    public void tree(Turn turn, Load load, Tree tree) throws InterruptedException {
        take(turn, tree.branches, load);
    }

    @Benchmark
    public void commsTime(Turn turn) throws InterruptedException {
        take(turn, new CommsTime());
    }

    @Benchmark
    public void threadRing(Turn turn, Think think) throws InterruptedException {
        take(turn, new Ring(workers, think.work()));
    }

    @Benchmark
    public void philosophers(Turn turn, Think think) throws InterruptedException {
        play(turn, links -> new Philosophers(workers, think.work(), links));
    }

    @Benchmark
    public void barber(Turn turn, Think think) throws InterruptedException {
        play(turn, links -> new SleepingBarber(workers, think.work(), links));
    }

    @Benchmark
    public void banking(Turn turn, Think think) throws InterruptedException {
        play(turn, links -> new Banking(workers, think.work(), links));
    }

    @Benchmark
    public void sieve(Turn turn, Think think) throws InterruptedException {
        play(turn, links -> new Sieve(workers, think.work(), links));
    }

    private void play(Turn turn, Function<SavinaProgram.Links, SavinaProgram> programs) throws InterruptedException {
        if (program == null) {
            program = programs.apply(new SavinaProgram.Links(contender()::link, contender()::sharedLink));
            program.build(contender().construct());
        }
        turn.end(program.run(turn.nanos()).report());
    }

    /** One family serves the whole fork, so that a contender that keeps its threads starts them only in the warm-up. */
    private void take(Turn turn, int branches, Load load) throws InterruptedException {
        if (family == null) {
            family = new ProcessTree(contender().construct(), workers, branches, Work.of(load.think));
        }
        Rounds rounds = family.run(ThreadKind.named(load.kind), turn.nanos());
        turn.end(rounds.report());
    }

    private void take(Turn turn, MessageLoop circuit) throws InterruptedException {
        ProcessContender contender = contender();
        WindowResult window;
        try (Construct construct = contender.construct()) {
            window = circuit.run(construct, contender::link, turn.nanos());
        }
        turn.end(window.report());
    }

    private ProcessContender contender() {
        return Contender.labelled(impl, ProcessContender.values()).orElseThrow();
    }
}
