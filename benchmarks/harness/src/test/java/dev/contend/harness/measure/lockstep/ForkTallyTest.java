package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.contend.agent.ForkMessage;
import dev.contend.agent.ForkMessage.Kind;
import dev.contend.harness.model.Mode;
import org.junit.jupiter.api.Test;

class ForkTallyTest {
    private static double score(Mode mode, double... scoresAndOperations) {
        var tally = new ForkTally(mode);
        for (int i = 0; i < scoresAndOperations.length; i += 2) {
            tally.add(new ForkMessage(Kind.ITERATION)
                    .with("unit", "any")
                    .with("score", scoresAndOperations[i])
                    .with("operations", scoresAndOperations[i + 1]));
        }
        return tally.readings(new ForkMessage(Kind.TOTALS), null).getFirst().score();
    }

    @Test
    void aStalledIterationCountsWithAllItsTime() {
        // 300 operations in 1 + 1 + 4 units of time. The median would say 100, and the mean 75.
        assertThat(score(Mode.THROUGHPUT, 100, 100, 100, 100, 25, 100)).isCloseTo(50, within(1e-9));
    }

    @Test
    void averageTimesAreWeightedByTheirOperations() {
        assertThat(score(Mode.AVERAGE_TIME, 1, 90, 9, 10)).isCloseTo(1.8, within(1e-9));
    }
}
