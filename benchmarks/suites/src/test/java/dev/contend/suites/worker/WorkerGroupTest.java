package dev.contend.suites.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.suites.worker.WindowResult.ParkCounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkerGroupTest {
    private static final long MILLISECOND = 1_000_000;

    @ParameterizedTest
    @EnumSource(ThreadKind.class)
    void everyOperationIsCountedAndEveryWorkerHasEnded(ThreadKind kind) throws Exception {
        var performed = new AtomicLong();
        var ended = new AtomicInteger();
        Consumer<MeasurementWindow> worker = window -> {
            for (long done = 1; window.isOn(); done++) {
                performed.incrementAndGet();
                window.completed(done);
            }
            ended.incrementAndGet();
        };

        WindowResult measured = WorkerGroup.run(kind, Collections.nCopies(5, worker), 5 * MILLISECOND);

        assertThat(ended).hasValue(5);
        assertThat(measured.allOperations()).isEqualTo(performed.get());
    }

    @Test
    void startedEvenlyAllBeginThoughTheFirstAlwaysHaveSomethingToDo() throws Exception {
        int pairs = 4 * Runtime.getRuntime().availableProcessors();
        var begun = new AtomicInteger();
        var workers = new ArrayList<Runnable>();
        for (int pair = 0; pair < pairs; pair++) {
            var there = new Semaphore(0);
            var back = new Semaphore(1);
            workers.add(() -> rally(back, there, begun, 2 * pairs));
            workers.add(() -> rally(there, back, begun, 2 * pairs));
        }

        WorkerGroup.startEvenly(ThreadKind.VIRTUAL, workers).await();

        assertThat(begun).hasValue(2 * pairs);
    }

    private static void rally(Semaphore mine, Semaphore partners, AtomicInteger begun, int all) {
        begun.incrementAndGet();
        while (begun.get() < all) {
            mine.acquireUninterruptibly();
            partners.release();
        }
        partners.release();
    }

    @Test
    void workAfterTheWindowIsNotInIt() throws Exception {
        Consumer<MeasurementWindow> late = window -> {
            while (window.isOn()) {
                LockSupport.parkNanos(MILLISECOND);
            }
            window.completed(7);
        };

        WindowResult measured = WorkerGroup.run(ThreadKind.PLATFORM, List.of(late), MILLISECOND);

        assertThat(measured.operations()).isZero();
        assertThat(measured.allOperations()).isEqualTo(7);
    }

    @Test
    void aFailureIsThrownThoughAnotherWorkerIsStuck() {
        var release = new CompletableFuture<Boolean>();
        List<Consumer<MeasurementWindow>> workers = List.of(_ -> release.join(), _ -> {
            throw new IllegalStateException("broken");
        });

        assertThatThrownBy(() -> WorkerGroup.run(ThreadKind.PLATFORM, workers, MILLISECOND))
                .hasMessage("broken");
        release.complete(true);
    }

    @Test
    void fairnessIsJainsIndex() {
        assertThat(new WindowResult(new long[] {5, 5, 5, 5}, 1, 1, 20, ParkCounts.UNCOUNTED).fairness())
                .isEqualTo(1);
        assertThat(new WindowResult(new long[] {20, 0, 0, 0}, 1, 1, 20, ParkCounts.UNCOUNTED).fairness())
                .isEqualTo(0.25);
        assertThat(new WindowResult(new long[] {3, 1}, 1, 1, 4, ParkCounts.UNCOUNTED).fairness())
                .isEqualTo(0.8);
    }
}
