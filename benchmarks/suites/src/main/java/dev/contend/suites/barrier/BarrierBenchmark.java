package dev.contend.suites.barrier;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.Work;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Which barrier gets its parties through the most phases, and at what cost in waiting, signals and processor time?
 *
 * <p>With no work between phases, a barrier that never parks looks its best; read the score with the processor time.
 * This benchmark times itself, so only Contend's runner gives it a meaningful score.
 */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class BarrierBenchmark extends SuiteBenchmark {
    @Param("barrier")
    public String impl;

    @Param("2")
    public int workers;

    @Param("platform")
    public String kind;

    @Param("0")
    public String think;

    private BarrierWorkload workload;
    private boolean ours;
    private double signals;
    private long expectedSignals;

    @Setup
    public void createBarrier() throws InterruptedException {
        BarrierContender contender =
                Contender.labelled(impl, BarrierContender.values()).orElse(null);
        ThreadKind threads = ThreadKind.named(kind);
        if (contender != null && contender.signals != null) {
            ours = true;
            signals = SignalCount.perPhase(contender.create(workers), threads);
            expectedSignals = contender.signals.applyAsLong(workers);
        }
        workload = new BarrierWorkload(
                contender == null ? BarrierContender.ofUser(impl, workers) : contender.create(workers),
                threads,
                Work.of(think),
                ours);
    }

    @Benchmark
    public void phases(Turn turn) throws InterruptedException {
        SelfTimed.Report report = workload.run(turn.nanos(), turn::collect).report();
        if (ours) {
            report = report.with("signals", signals, "#/op").with("signals.expected", (double) expectedSignals, "#/op");
        }
        turn.end(report);
    }
}
