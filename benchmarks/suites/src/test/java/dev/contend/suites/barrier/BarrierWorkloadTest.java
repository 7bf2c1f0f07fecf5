package dev.contend.suites.barrier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.suites.barrier.BarrierContender.BarrierParty;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.Work;
import dev.contend.sync.Barrier;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BarrierWorkloadTest {
    private static final long TURN = 3_000_000;

    @ParameterizedTest
    @EnumSource(BarrierContender.class)
    void everyContenderKeepsItsPartiesInStep(BarrierContender contender) throws Exception {
        for (ThreadKind kind : ThreadKind.values()) {
            for (int parties : new int[] {1, 2, 21}) {
                List<BarrierParty> seats = contender.create(parties);
                assertThat(seats).hasSize(parties);
                var workload = new BarrierWorkload(seats, kind, Work.of("10"), contender.signals != null);
                for (int turn = 0; turn < 2; turn++) {
                    Histogram latencies = Turn.newHistogram();
                    assertThat(workload.run(TURN, latencies::add).nanosPerPhase())
                            .isPositive()
                            .isFinite();
                    assertThat(latencies.getTotalCount()).isPositive();
                }
            }
        }
    }

    @Test
    void phasesThatOutlastTheTurnAreMeasuredWhole() throws Exception {
        Duration phase = Duration.ofMillis(20);
        Barrier barrier = Barrier.of(3);
        BarrierParty slow = () -> {
            Thread.sleep(phase);
            barrier.await();
        };
        var workload =
                new BarrierWorkload(List.of(slow, barrier::await, barrier::await), ThreadKind.VIRTUAL, Work.NONE, true);

        TurnController turn = workload.run(TURN, _ -> {});

        // Each of the two quick parties may be caught before or after its next arrival, which is 2 in 6 either way.
        assertThat(turn.nanosPerPhase()).isGreaterThanOrEqualTo(phase.toNanos() * 6.0 / 8);
        assertThat(turn.parksPerPhase()).isPositive();
    }

    @Test
    void catchesABarrierThatHoldsNobodyBack() {
        var workload = new BarrierWorkload(Collections.nCopies(3, () -> {}), ThreadKind.PLATFORM, Work.NONE, false);

        assertThatThrownBy(() -> workload.run(TURN, _ -> {}))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("out of step");
    }

    @ParameterizedTest
    @EnumSource(names = {"BARRIER", "CENTRAL", "TREE", "DISSEMINATION"})
    void theSignalsCountedAreThoseOfTheFormula(BarrierContender contender) throws Exception {
        for (int parties : new int[] {1, 2, 7, 8, 9}) {
            assertThat(SignalCount.perPhase(contender.create(parties), ThreadKind.VIRTUAL))
                    .isEqualTo((double) contender.signals.applyAsLong(parties));
        }
    }
}
