package dev.contend.suites.semaphore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.worker.OperationLoop;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.TimedAcquisition;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.Work;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SemaphoreWorkloadsTest {
    private static final long TURN = 5_000_000;

    private interface Workload {
        WindowResult run(ThreadKind kind, long nanos, Consumer<Histogram> latencies) throws InterruptedException;
    }

    /** Lets everyone in, and has no count to verify. */
    private record Open() implements SemaphoreAdapter {
        @Override
        public void acquireInterruptibly(int permits) {}

        @Override
        public boolean tryAcquire(int permits) {
            return true;
        }

        @Override
        public boolean tryAcquireWithin(long nanos) {
            return true;
        }

        @Override
        public void release(int permits) {}

        @Override
        public void verifyFree(int expected) {}
    }

    /** Turns until one has timed some work, which on a loaded machine the first may not. */
    private static void runUntilItHasWorked(Workload workload, ThreadKind kind) throws InterruptedException {
        Histogram latencies = Turn.newHistogram();
        for (int turn = 0; turn < 2 || latencies.getTotalCount() == 0; turn++) {
            workload.run(kind, TURN, latencies::add);
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyContenderPassesTheChecks(SemaphoreContender contender) {
        var semaphores = SemaphoreContender.factoryOf(contender.label());
        assertThatNoException().isThrownBy(() -> {
            for (ThreadKind kind : ThreadKind.values()) {
                runUntilItHasWorked(new Pool(semaphores.apply(3), 3, 4, 2, () -> {}, () -> {})::run, kind);
                runUntilItHasWorked(new Relay(semaphores, 3, Work.NONE)::run, kind);
                runUntilItHasWorked(timed(semaphores.apply(2), 2), kind);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void thePoolCatchesAWrongNumberOfPermitsAtTheEnd(int actual) {
        var pool = new Pool(SemaphoreContender.factoryOf("jdk").apply(actual), 2, 1, 1, () -> {}, () -> {});

        assertThatThrownBy(() -> runUntilItHasWorked(pool::run, ThreadKind.PLATFORM))
                .hasMessageContaining(actual < 2 ? "lost" : "made up");
    }

    @Test
    void thePoolCatchesTooManyHolders() {
        var pool = new Pool(new Open(), 1, 2, 1, () -> LockSupport.parkNanos(100_000), () -> {});

        assertThatThrownBy(() -> {
                    while (!Thread.currentThread().isInterrupted()) {
                        runUntilItHasWorked(pool::run, ThreadKind.PLATFORM);
                    }
                })
                .hasMessageContaining("too many were let in");
    }

    private static Workload timed(SemaphoreAdapter semaphore, int permits) {
        return (kind, nanos, latencies) -> new OperationLoop(
                        kind,
                        4,
                        new TimedAcquisition(
                                semaphore,
                                Work.of("2us"),
                                _ -> semaphore.verifyFree(permits),
                                4,
                                new TimedAcquisition.Patience()))
                .closed(Work.NONE, nanos, latencies);
    }

    @Test
    void theRelayCatchesAWorkerThatDoesNotWait() {
        var relay = new Relay(_ -> new Open(), 3, Work.NONE);

        assertThatThrownBy(() -> runUntilItHasWorked(relay::run, ThreadKind.PLATFORM))
                .hasMessageContaining("out of turn");
    }

    @Test
    void aBatchThatCouldNeverBeServedIsRefused() {
        Function<String, Optional<String>> objection = batch -> new SemaphoreSuite()
                .objectionToCase(new ResultKey("pool", Mode.THROUGHPUT, 2, 2, Map.of("permits", "2", "batch", batch)));

        assertThat(objection.apply("2")).isEmpty();
        assertThat(objection.apply("3")).isPresent();
    }
}
