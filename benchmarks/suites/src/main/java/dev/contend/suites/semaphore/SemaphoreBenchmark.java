package dev.contend.suites.semaphore;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.CacheLineOffset;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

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

        @Param("1")
        public int batch;

        @Param("0")
        public int hold;

        @Param("0")
        public int think;

        @Param("runs")
        public String holder;

        @SuppressWarnings("ThreadPriorityCheck") // The shortest way to give up the core while holding a permit.
        Runnable inside() {
            Runnable work = work(hold);
            return holder.equals("runs")
                    ? work
                    : () -> {
                        work.run();
                        Thread.yield();
                    };
        }

        static Runnable work(int tokens) {
            return tokens == 0 ? () -> {} : () -> Blackhole.consumeCPU(tokens);
        }
    }

    @Benchmark
    public void pool(Turn turn, Loans loans) throws InterruptedException {
        // Which of its words share a cache line depends on its address, so each turn has one in a new place.
        CacheLineOffset.vary();
        SemaphoreAdapter semaphore = SemaphoreContender.labelled(impl).create(loans.permits);
        var pool = new Pool(semaphore, loans.permits, workers, loans.batch, loans.inside(), Loans.work(loans.think));
        WindowResult window = pool.run(ThreadKind.named(kind), turn.nanos(), turn::collect);
        turn.end(window.withFairness(report(window)));
    }

    @Benchmark
    public void relay(Turn turn) throws InterruptedException {
        if (relay == null) {
            relay = new Relay(SemaphoreContender.labelled(impl)::create, workers);
        }
        turn.end(report(relay.run(ThreadKind.named(kind), turn.nanos(), turn::collect)));
    }

    private SelfTimed.Report report(WindowResult window) {
        return SemaphoreContender.labelled(impl).countsWaits()
                ? window.waits().addTo(window.report())
                : window.report();
    }
}
