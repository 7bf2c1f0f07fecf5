package dev.contend.suites.mutex;

import dev.contend.suites.channel.ProducersAndConsumers;
import dev.contend.suites.worker.CacheLineOffset;
import dev.contend.suites.worker.OperationLoop;
import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.Think;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.TimedAcquisition;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.Work;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Which lock gets the most through a critical section, and at what cost in waiting, fairness and processor time?
 *
 * <p>Throughput alone misleads: a lock that lets one thread run and starves the rest has the best. These benchmarks time
 * themselves, so only Contend's runner gives them a meaningful score.
 */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class MutexBenchmark extends SuiteBenchmark {
    @Param("mutex")
    public String impl;

    @Param("2")
    public int workers;

    @Param("platform")
    public String kind;

    private int turns;

    @State(Scope.Benchmark)
    public static class Section {
        @Param("0")
        public String hold;

        Work work() {
            return Work.of(hold);
        }
    }

    @State(Scope.Benchmark)
    public static class Mix {
        @Param("10")
        public int writes;
    }

    @State(Scope.Benchmark)
    public static class Arrivals {
        @Param("200000")
        public int rate;
    }

    @State(Scope.Benchmark)
    public static class Structure {
        @Param("16")
        public int size;
    }

    @Setup
    public void verifyLock() throws InterruptedException, ExecutionException {
        if (!isConcurrentMap()) {
            ExclusionProbe.verify(newLock());
        }
    }

    @Benchmark
    public void throughput(Turn turn, Section section, Think think) throws InterruptedException {
        take(turn, ReadWriteMix.ofCounters(newLock(), section.work(), 100), think);
    }

    @Benchmark
    public void readMostly(Turn turn, Section section, Think think, Mix mix) throws InterruptedException {
        take(turn, ReadWriteMix.ofCounters(newLock(), section.work(), mix.writes), think);
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @OutputTimeUnit(TimeUnit.NANOSECONDS)
    public void fixedRate(Turn turn, Section section, Arrivals arrivals) throws InterruptedException {
        turn.end(loop(ReadWriteMix.ofCounters(newLock(), section.work(), 100))
                .open(arrivals.rate, turns++, turn.nanos(), turn::collect));
    }

    @Benchmark
    public void cache(Turn turn, Section section, Think think, Mix mix, Structure map) throws InterruptedException {
        take(
                turn,
                isConcurrentMap()
                        ? SharedCache.concurrent(map.size, section.work(), mix.writes)
                        : SharedCache.under(newLock(), map.size, section.work(), mix.writes),
                think);
    }

    @Benchmark
    public void accounts(Turn turn, Section section, Think think, Structure bank) throws InterruptedException {
        List<LockAdapter> locks =
                Stream.generate(this::newLock).limit(bank.size).toList();
        take(turn, new StripedAccounts(locks, section.work()), think);
    }

    @Benchmark
    public void conditions(Turn turn, Think think, Structure buffer) throws InterruptedException {
        CacheLineOffset.vary();
        turn.end(ProducersAndConsumers.run(
                impl.equals(MutexContender.SYNCHRONIZED.label())
                        ? new ConditionBuffer.Monitor(buffer.size)
                        : new ConditionBuffer(MutexContender.createLock(impl), buffer.size),
                ThreadKind.named(kind),
                workers,
                think.work(),
                turn.nanos(),
                turn::collect));
    }

    @Benchmark
    public void timed(Turn turn, Section section, Think think, TimedAcquisition.Patience patience)
            throws InterruptedException {
        CacheLineOffset.vary();
        var counters = new GuardedCounters(section.work());
        var attempts = new TimedAcquisition(
                new TimedLock(MutexContender.createLock(impl)), counters, counters::verify, workers, patience);
        turn.end(attempts.report(loop(attempts).closed(think.work(), turn.nanos(), turn::collect)));
    }

    private void take(Turn turn, OperationLoop.Target target, Think think) throws InterruptedException {
        WindowResult measured = loop(target).closed(think.work(), turn.nanos(), turn::collect);
        turn.end(measured.withFairness(measured.report()));
    }

    private OperationLoop loop(OperationLoop.Target target) {
        return new OperationLoop(ThreadKind.named(kind), workers, target);
    }

    private boolean isConcurrentMap() {
        return impl.equals(MutexSuite.CONCURRENT_MAP.label());
    }

    /** Which of a lock's words share a cache line depends on its address, so each turn has a lock in a new place. */
    private LockAdapter newLock() {
        CacheLineOffset.vary();
        return MutexContender.create(impl);
    }

    record TimedLock(Lock lock) implements TimedAcquisition.Resource {
        @Override
        public boolean tryAcquireWithin(long nanos) throws InterruptedException {
            return lock.tryLock(nanos, TimeUnit.NANOSECONDS);
        }

        @Override
        public void release() {
            lock.unlock();
        }
    }
}
