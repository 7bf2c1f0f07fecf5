package dev.contend.suites.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.suites.event.EventContender.EventAdapter;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.Work;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EventWorkloadsTest {
    private static final long TURN = 5_000_000;

    private interface Workload {
        void run(ThreadKind kind, long nanos, Consumer<Histogram> latencies) throws InterruptedException;
    }

    /** Turns until one has timed some work, which on a loaded machine the first may not. */
    private static Histogram runUntilItHasWorked(Workload workload, ThreadKind kind) throws InterruptedException {
        Histogram latencies = Turn.newHistogram();
        for (int turn = 0; turn < 2 || latencies.getTotalCount() == 0; turn++) {
            workload.run(kind, TURN, latencies::add);
        }
        return latencies;
    }

    @ParameterizedTest
    @EnumSource
    void everyEventPassesTheCheck(EventContender contender) {
        assertThat(EventContender.labelled(contender.label())).isEqualTo(contender);
        assertThatNoException().isThrownBy(() -> {
            for (ThreadKind kind : ThreadKind.values()) {
                runUntilItHasWorked(new Broadcast(contender.gates(), 3, Work.of("10"))::run, kind);
            }
        });
    }

    @Test
    void catchesAWaiterThatPassesEarly() {
        var broadcast = new Broadcast(_ -> new EventAdapter.Latch(new CountDownLatch(0)), 2, Work.of("2us"));

        assertThatThrownBy(() -> runUntilItHasWorked(broadcast::run, ThreadKind.PLATFORM))
                .hasMessageContaining("before the event was set");
    }

    @ParameterizedTest
    @EnumSource
    void noTimerIsEarly(TimerContender contender) {
        assertThat(TimerContender.labelled(contender.label())).isEqualTo(contender);
        assertThatNoException().isThrownBy(() -> {
            for (ThreadKind kind : ThreadKind.values()) {
                runUntilItHasWorked(new Lateness(contender.alarms(3), 200_000, false)::run, kind);
            }
        });
    }

    @Test
    void catchesATimerThatIsEarly() {
        var lateness = new Lateness(List.of(_ -> System.nanoTime()), 1_000_000_000, false);

        assertThatThrownBy(() -> runUntilItHasWorked(lateness::run, ThreadKind.PLATFORM))
                .hasMessageContaining("early");
    }

    @Test
    void latenessCountsFromWhenTheTickWasDue() throws Exception {
        long late = 7_000_000_000L;
        var lateness = new Lateness(List.of(delay -> System.nanoTime() + delay + late), 1_000_000_000, false);

        Histogram latencies = runUntilItHasWorked(lateness::run, ThreadKind.PLATFORM);

        assertThat(latencies.getValueAtPercentile(50)).isBetween(late, late + late / 50);
    }
}
