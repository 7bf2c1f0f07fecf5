package dev.contend.suites.mapreduce;

import dev.contend.agent.SelfTimed;
import dev.contend.parallel.WorkerPool;
import dev.contend.parallel.Workers;
import dev.contend.suites.worker.SpeedUp;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** A contender with its threads. */
interface Solver extends AutoCloseable {
    int threads();

    <R> R solve(Problem<R> problem, boolean byElement) throws InterruptedException;

    /** Runs a whole turn on the thread that this contender is best called from. */
    default SelfTimed.Report host(Callable<SelfTimed.Report> turn) throws Exception {
        return turn.call();
    }

    /** Solves the problem again and again, and checks every answer. */
    default <R> SelfTimed.Report measure(Problem<R> problem, boolean byElement, long nanos) throws Exception {
        SelfTimed.Report report = host(() -> SpeedUp.measure(
                () -> problem.check(problem.loop()), () -> problem.check(solve(problem, byElement)), threads(), nanos));
        problem.checkThoroughly();
        return report;
    }

    @Override
    default void close() {}

    record Ours(Workers workers) implements Solver {
        @Override
        public int threads() {
            return workers.count();
        }

        @Override
        public <R> R solve(Problem<R> problem, boolean byElement) throws InterruptedException {
            return byElement ? problem.byElement(workers) : problem.byPartition(workers);
        }

        @Override
        public void close() {
            if (workers instanceof WorkerPool pool) {
                pool.close();
            }
        }
    }

    /** With no pool of its own it uses the common one. */
    record Streams(@Nullable ForkJoinPool pool, int threads) implements Solver {
        /** The common pool cannot do without threads, so a single worker gets a pool of its own. */
        static Streams onTheCommonPool(int threads) {
            if (threads == 1) {
                return new Streams(new ForkJoinPool(1), 1);
            }
            ForkJoinPool.commonPool().setParallelism(threads - 1);
            return new Streams(null, threads);
        }

        @Override
        public <R> R solve(Problem<R> problem, boolean byElement) {
            return byElement ? problem.streamByElement() : problem.streamByPartition(threads);
        }

        @Override
        public SelfTimed.Report host(Callable<SelfTimed.Report> turn) throws Exception {
            return pool == null ? turn.call() : pool.submit(turn).get();
        }

        @Override
        public void close() {
            if (pool != null) {
                pool.close();
            }
        }
    }

    record Loop() implements Solver {
        @Override
        public int threads() {
            return 1;
        }

        @Override
        public <R> R solve(Problem<R> problem, boolean byElement) {
            return problem.loop();
        }
    }
}
