package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.lockstep.RunState.HeatFork;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.ForkRecord.MetricSample;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CountingForksTest {
    private static final ResultKey KEY = new ResultKey("a.B.c", Mode.THROUGHPUT, 2, 2, Map.of());

    private static CountingForks of(Distance asked, Distance... heats) {
        var forks =
                Arrays.stream(heats).map(distance -> fork(distance, List.of())).toList();
        return CountingForks.of(List.of(forks), asked).get(KEY);
    }

    private static HeatFork fork(Distance distance, List<String> warnings) {
        var score = new MetricSample(Metric.PRIMARY, "ops/s", 1, List.of());
        return new HeatFork(
                new ForkRecord(KEY, 0, 1, null, null, List.of(score), null, warnings, null, distance, null), null);
    }

    @Test
    void prefersNearCoresOnceTheyGiveAnInterval() {
        assertThat(of(null, Distance.FAR, Distance.NEAR, Distance.FAR).forks())
                .extracting(each -> each.fork().distance())
                .containsExactly(Distance.FAR, Distance.FAR);
        CountingForks counting = of(null, Distance.FAR, Distance.NEAR, Distance.FAR, Distance.NEAR, Distance.FAR);
        assertThat(counting.forks())
                .extracting(each -> each.fork().distance())
                .containsExactly(Distance.NEAR, Distance.NEAR);
        assertThat(counting.elsewhere()).hasSize(3);
    }

    @Test
    void takesTheDistanceThatWasAskedForOrSaysThatItCouldNot() {
        assertThat(of(Distance.FAR, Distance.NEAR, Distance.NEAR, Distance.FAR).forks())
                .hasSize(1);
        assertThat(of(Distance.FAR, Distance.NEAR).forks().getFirst().fork().warnings())
                .singleElement()
                .asString()
                .contains("no far ones");
    }

    @Test
    void disturbedForksGiveWayToSoundOnes() {
        HeatFork sound = fork(null, List.of());
        HeatFork disturbed = fork(null, List.of(Result.DISTURBED));

        assertThat(CountingForks.of(List.of(List.of(sound, disturbed, sound)), null)
                        .get(KEY)
                        .forks())
                .containsExactly(sound, sound);
        assertThat(CountingForks.of(List.of(List.of(sound, disturbed)), null)
                        .get(KEY)
                        .forks())
                .hasSize(2);
    }
}
