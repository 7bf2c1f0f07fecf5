package dev.contend.suites.semaphore;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.CacheLineOffset;
import dev.contend.suites.worker.OperationLoop;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.Think;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.TimedAcquisition;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.Work;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Which semaphore is fastest at limiting how many go in, and at passing a signal on?
 *
 * <p>As with locks, one that serves a single thread and starves the rest has the best throughput, so read the fairness
 * too. These benchmarks time themselves, so only Contend's runner gives them a meaningful score.
 */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class SemaphoreBenchmark extends SuiteBenchmark {
    @Param("semaphore")
    public String impl;

    @Param("2")
    public int workers;

    @Param("platform")
    public String kind;

    private @Nullable Relay relay;

    @State(Scope.Benchmark)
    public static class Loans {
        @Param("1")
        public int permits;

        @Param("0")
        public String hold;

        @Param("runs")
        public String holder;

        @SuppressWarnings("ThreadPriorityCheck") // The shortest way to give up the core while holding a permit.
        Runnable inside() {
            Work work = Work.of(hold);
            return holder.equals("runs")
                    ? work
                    : () -> {
                        work.run();
                        Thread.yield();
                    };
        }
    }

    @State(Scope.Benchmark)
    public static class Sizes {
        @Param("1")
        public int batch;
    }

    @Benchmark
    public void pool(Turn turn, Loans loans, Sizes sizes, Think think) throws InterruptedException {
        var pool = new Pool(create(loans), loans.permits, workers, sizes.batch, loans.inside(), think.work());
        WindowResult window = pool.run(ThreadKind.named(kind), turn.nanos(), turn::collect);
        turn.end(window.withFairness(report(window)));
    }

    @Benchmark
    public void relay(Turn turn, Think think) throws InterruptedException {
        if (relay == null) {
            relay = new Relay(SemaphoreContender.factoryOf(impl), workers, think.work());
        }
        turn.end(report(relay.run(ThreadKind.named(kind), turn.nanos(), turn::collect)));
    }

    @Benchmark
    public void timed(Turn turn, Loans loans, Think think, TimedAcquisition.Patience patience)
            throws InterruptedException {
        SemaphoreAdapter semaphore = create(loans);
        var attempts = new TimedAcquisition(
                semaphore, loans.inside(), _ -> semaphore.verifyFree(loans.permits), workers, patience);
        turn.end(attempts.report(new OperationLoop(ThreadKind.named(kind), workers, attempts)
                .closed(think.work(), turn.nanos(), turn::collect)));
    }

    /** Which of its words share a cache line depends on its address, so each turn has one in a new place. */
    private SemaphoreAdapter create(Loans loans) {
        CacheLineOffset.vary();
        return SemaphoreContender.factoryOf(impl).apply(loans.permits);
    }

    private SelfTimed.Report report(WindowResult window) {
        return SemaphoreContender.countsWaits(impl) ? window.waits().addTo(window.report()) : window.report();
    }
}
