package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.analysis.stats.RepeatedLooks;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(10)
class BudgetSchedulerTest {
    private final List<String> measured = new ArrayList<>();

    private final class Counted implements BudgetScheduler.Case {
        final String name;
        final Duration expected;

        Counted(String name, Duration expected) {
            this.name = name;
            this.expected = expected;
        }

        @Override
        public int heats() {
            return Collections.frequency(measured, name);
        }

        @Override
        public boolean hasFailed() {
            return name.equals("failed");
        }

        @Override
        public Duration expected() {
            return expected;
        }

        @Override
        public void measure(TimeLimit deadline) {
            measured.add(name);
        }
    }

    private Counted quick(String name) {
        return new Counted(name, Duration.ZERO);
    }

    @Test
    void goesRoundByRoundAndSkipsWhatHasFailedOrDoesNotFit() throws IOException, InterruptedException {
        var cases = List.of(quick("a"), new Counted("long", Duration.ofHours(2)), quick("failed"), quick("b"));

        BudgetScheduler.inRounds(cases, _ -> 2, TimeLimit.in(Duration.ofHours(1)));

        assertThat(measured).containsExactly("a", "b", "a", "b");
    }

    @Test
    void theNeediestGetMostButStarveNoOtherAndAllStopAtTheLimit() throws IOException, InterruptedException {
        var open = new LinkedHashMap<Counted, BudgetScheduler.Need>();
        open.put(quick("low"), BudgetScheduler.Need.LOW);
        open.put(quick("high"), BudgetScheduler.Need.HIGH);

        BudgetScheduler.untilSettled(() -> open, TimeLimit.never());

        assertThat(Collections.frequency(measured.subList(0, 14), "low")).isEqualTo(2);
        assertThat(measured).hasSize(2 * RepeatedLooks.MOST);
    }
}
