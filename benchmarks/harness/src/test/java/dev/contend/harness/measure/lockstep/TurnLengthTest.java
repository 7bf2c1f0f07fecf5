package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.plan.BenchmarkInfo;
import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.Pairing;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TurnLengthTest {
    private static final Duration PLANNED = Duration.ofMillis(25);

    private static TurnLength of(int threads, int batchSize, boolean elastic) {
        var pace = new Pace(7, Duration.ZERO, Duration.ofMinutes(1), PLANNED, 40, PLANNED, elastic);
        var benchmark = new BenchmarkInfo(
                "a.B.c",
                Mode.THROUGHPUT,
                threads,
                1,
                Map.of(),
                1,
                pace,
                1,
                batchSize,
                List.of(),
                Duration.ZERO,
                "",
                false);
        var key = new ResultKey(benchmark.name(), benchmark.mode(), threads, 2, Map.of());
        return new TurnLength(
                new PlanEntry(key, "a.B", benchmark, false, List.of(), pace, 1, Pairing.LOCKSTEP, 0, Duration.ZERO));
    }

    private static Duration after(TurnLength length, int operations, int... elapsedMillis) {
        for (int millis : elapsedMillis) {
            length.add(PLANNED, Duration.ofMillis(millis), operations);
        }
        return length.atLeast(PLANNED);
    }

    @Test
    void aColdStartOrAStallLengthensNothing() {
        assertThat(after(of(1, 1, true), 1000, 900, 26, 300, 300)).isEqualTo(PLANNED);
    }

    @Test
    void slowOperationsGetLongerTurnsUpToASecond() {
        assertThat(after(of(1, 1, true), 1, 75, 75, 75)).hasMillis(200);
        assertThat(after(of(1, 1, true), 1, 5000, 5000, 5000)).hasSeconds(1);
    }

    @Test
    void aTurnHoldsTwentyBatches() {
        assertThat(after(of(1, 5000, true), 2, 26, 26, 26)).hasMillis(260);
    }

    @Test
    void manyThreadsOnFewCoresEachGetManyTimeSlices() {
        assertThat(after(of(2, 1, true), 1000)).isEqualTo(PLANNED);
        assertThat(after(of(32, 1, true), 1000)).hasMillis(960);
    }

    @Test
    void aTurnThatTheUserChoseStays() {
        assertThat(after(of(32, 5000, false), 1, 900, 900, 900)).isEqualTo(PLANNED);
    }
}
