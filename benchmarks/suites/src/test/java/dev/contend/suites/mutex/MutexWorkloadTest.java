package dev.contend.suites.mutex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MutexWorkloadTest {
    private static final long TURN = 5_000_000;

    /** Runs sections with no lock at all, each so many times. */
    private record Unguarded(int times) implements LockAdapter {
        @Override
        public void write(Runnable section) {
            IntStream.range(0, times).forEach(_ -> section.run());
        }

        @Override
        public boolean read(BooleanSupplier section) {
            return false;
        }
    }

    /** Turns until one has done some work, which on a loaded machine the first may not. */
    private static void runUntilItHasWorked(MutexWorkload workload) throws InterruptedException {
        Histogram latencies = Turn.newHistogram();
        while (latencies.getTotalCount() == 0) {
            workload.closedLoop(TURN, latencies::add);
        }
    }

    @ParameterizedTest
    @EnumSource(MutexContender.class)
    void everyContenderPassesTheChecksOfExclusion(MutexContender contender) {
        assertThatNoException().isThrownBy(() -> {
            ExclusionProbe.verify(MutexContender.create(contender.label()));
            for (ThreadKind kind : ThreadKind.values()) {
                runUntilItHasWorked(
                        new MutexWorkload(MutexContender.create(contender.label()), kind, 3, 10, 10, 50, 0));
            }
        });
    }

    @Test
    void theProbeCatchesALockThatDoesNothing() {
        assertThatThrownBy(() -> ExclusionProbe.verify(new Unguarded(1))).isInstanceOf(AssertionError.class);
    }

    @Test
    void theCountersCatchALostUpdate() {
        var workload = new MutexWorkload(new Unguarded(0), ThreadKind.PLATFORM, 1, 0, 0, 100, 0);

        assertThatThrownBy(() -> runUntilItHasWorked(workload)).hasMessageContaining("writes left the counter at 0");
    }

    @Test
    void aReaderThatSeesHalfAWriteFailsTheRun() {
        var workload = new MutexWorkload(new Unguarded(1), ThreadKind.PLATFORM, 1, 0, 0, 10, 0);

        assertThatThrownBy(() -> runUntilItHasWorked(workload)).hasMessageContaining("half of a write");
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
        var workload = new MutexWorkload(stalling, ThreadKind.PLATFORM, 1, 0, 0, 100, 0);
        Histogram latencies = Turn.newHistogram();
        while (latencies.getMaxValue() < 49_000_000) {
            workload.fixedRate(TURN, 100_000, latencies::add);
        }

        // A closed loop would have recorded one wait. About 5,000 fell due during it, at even intervals.
        assertThat(latencies.getTotalCount()).isGreaterThan(4500);
        assertThat(latencies.getValueAtPercentile(75)).isGreaterThan(20_000_000);
    }
}
