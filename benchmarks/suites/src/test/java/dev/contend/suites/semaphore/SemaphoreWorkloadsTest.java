package dev.contend.suites.semaphore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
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
        assertThat(SemaphoreContender.labelled(contender.label())).isEqualTo(contender);
        assertThatNoException().isThrownBy(() -> {
            for (ThreadKind kind : ThreadKind.values()) {
                runUntilItHasWorked(new Pool(contender.create(3), 3, 4, 2, () -> {}, () -> {})::run, kind);
                runUntilItHasWorked(new Relay(contender::create, 3)::run, kind);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void thePoolCatchesAWrongNumberOfPermitsAtTheEnd(int actual) {
        var pool = new Pool(SemaphoreContender.JDK.create(actual), 2, 1, 1, () -> {}, () -> {});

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

    @Test
    void theRelayCatchesAWorkerThatDoesNotWait() {
        var relay = new Relay(_ -> new Open(), 3);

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
