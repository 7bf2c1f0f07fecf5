package dev.contend.suites.mutex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.suites.channel.ProducersAndConsumers;
import dev.contend.suites.worker.OperationLoop;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.TimedAcquisition;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.Work;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MutexWorkloadTest {
    private static final long TURN = 5_000_000;
    private static final Work WORK = Work.of("20ns");

    /** Runs sections with no lock at all, each so many times. */
    private record Unguarded(int times, boolean readsWhole) implements LockAdapter {
        @Override
        public void write(Runnable section) {
            IntStream.range(0, times).forEach(_ -> section.run());
        }

        @Override
        public boolean read(BooleanSupplier section) {
            return readsWhole;
        }
    }

    /** Turns until one has done some work, which on a loaded machine the first may not. */
    private static void runUntilItHasWorked(ThreadKind kind, int workers, Supplier<OperationLoop.Target> targets)
            throws InterruptedException {
        Histogram latencies = Turn.newHistogram();
        while (latencies.getTotalCount() == 0) {
            new OperationLoop(kind, workers, targets.get()).closed(WORK, TURN, latencies::add);
        }
    }

    private static List<Supplier<OperationLoop.Target>> structures(Supplier<LockAdapter> locks) {
        return List.of(
                () -> ReadWriteMix.ofCounters(locks.get(), WORK, 50),
                () -> SharedCache.under(locks.get(), 10, WORK, 50),
                () -> new StripedAccounts(Stream.generate(locks).limit(3).toList(), WORK));
    }

    @ParameterizedTest
    @EnumSource(MutexContender.class)
    void everyContenderPassesTheChecksOfExclusion(MutexContender contender) {
        assertThatNoException().isThrownBy(() -> {
            ExclusionProbe.verify(MutexContender.create(contender.label()));
            for (ThreadKind kind : ThreadKind.values()) {
                for (var structure : structures(() -> MutexContender.create(contender.label()))) {
                    runUntilItHasWorked(kind, 3, structure);
                }
            }
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"MUTEX", "MUTEX_FAIR", "REENTRANT", "SYNCHRONIZED"})
    void aBufferOnItsConditionsDeliversEverything(MutexContender contender) throws InterruptedException {
        for (ThreadKind kind : ThreadKind.values()) {
            var buffer = contender == MutexContender.SYNCHRONIZED
                    ? new ConditionBuffer.Monitor(2)
                    : new ConditionBuffer(MutexContender.createLock(contender.label()), 2);
            Histogram latencies = Turn.newHistogram();
            for (long nanos = TURN; latencies.getTotalCount() == 0; nanos *= 2) {
                ProducersAndConsumers.run(buffer, kind, 5, WORK, nanos, latencies::add);
            }
            assertThat(latencies.getMaxValue()).isPositive();
        }
    }

    @Test
    void aWaitThatTimesOutOrIsCancelledIsNoOperation() {
        var lock = MutexContender.createLock("mutex");
        var counters = new GuardedCounters(WORK);
        var attempts = new TimedAcquisition(
                new MutexBenchmark.TimedLock(lock), counters, counters::verify, 2, new TimedAcquisition.Patience());
        OperationLoop.Operation operation = attempts.operationOf(0);

        Thread.currentThread().interrupt();
        assertThat(operation.attempt()).isFalse();
        assertThat(operation.attempt()).isTrue();
        lock.lock();
        assertThat(CompletableFuture.supplyAsync(operation::attempt).join()).isFalse();

        attempts.verify(1);
        assertThatThrownBy(() -> attempts.verify(2)).isInstanceOf(AssertionError.class);
    }

    @Test
    void theProbeCatchesALockThatDoesNothing() {
        assertThatThrownBy(() -> ExclusionProbe.verify(new Unguarded(1, true))).isInstanceOf(AssertionError.class);
    }

    @Test
    void theCountersCatchALostUpdate() {
        assertThatThrownBy(() -> runUntilItHasWorked(
                        ThreadKind.PLATFORM, 1, () -> ReadWriteMix.ofCounters(new Unguarded(0, true), WORK, 100)))
                .hasMessageContaining("writes left the counter at 0");
    }

    @Test
    void everyStructureCatchesALostUpdate() {
        for (var structure : structures(() -> new Unguarded(0, true))) {
            assertThatThrownBy(() -> runUntilItHasWorked(ThreadKind.PLATFORM, 1, structure))
                    .hasMessageContaining("exclusion was broken");
        }
    }

    @Test
    void aReaderThatSeesHalfAWriteFailsTheRun() {
        assertThatThrownBy(() -> runUntilItHasWorked(
                        ThreadKind.PLATFORM, 1, () -> ReadWriteMix.ofCounters(new Unguarded(1, false), WORK, 10)))
                .hasMessageContaining("half of a write");
    }

    @Test
    void theLatencyIncludesAPauseInUnlocking() throws InterruptedException {
        var pausing = new LockAdapter() {
            @Override
            public void write(Runnable section) {
                section.run();
                for (long end = System.nanoTime() + 100_000; System.nanoTime() - end < 0; ) {
                    Thread.onSpinWait();
                }
            }

            @Override
            public boolean read(BooleanSupplier section) {
                throw new UnsupportedOperationException();
            }
        };
        Histogram latencies = Turn.newHistogram();
        while (latencies.getTotalCount() == 0) {
            new OperationLoop(ThreadKind.PLATFORM, 1, ReadWriteMix.ofCounters(pausing, WORK, 100))
                    .closed(Work.NONE, TURN, latencies::add);
        }

        assertThat(latencies.getMinValue()).isGreaterThan(98_000);
    }

    @Test
    void atAFixedRateRequestsThatQueueBehindAStallAreNotOmitted() throws Exception {
        var stalling = new LockAdapter() {
            @Override
            public void write(Runnable section) {
                for (long end = System.nanoTime() + 50_000_000; System.nanoTime() - end < 0; ) {
                    LockSupport.parkNanos(1_000_000);
                }
                section.run();
            }

            @Override
            public boolean read(BooleanSupplier section) {
                throw new UnsupportedOperationException();
            }
        };
        Histogram latencies = Turn.newHistogram();
        while (latencies.getMaxValue() < 49_000_000) {
            new OperationLoop(ThreadKind.PLATFORM, 1, ReadWriteMix.ofCounters(stalling, WORK, 100))
                    .open(100_000, 0, TURN, latencies::add);
        }

        // A closed loop would have recorded one wait. About 5,000 fell due during it, at even intervals.
        assertThat(latencies.getTotalCount()).isGreaterThan(4500);
        assertThat(latencies.getValueAtPercentile(75)).isGreaterThan(20_000_000);
    }
}
