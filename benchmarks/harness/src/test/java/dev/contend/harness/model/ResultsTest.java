package dev.contend.harness.model;

import static dev.contend.harness.model.Samples.contender;
import static dev.contend.harness.model.Samples.key;
import static dev.contend.harness.model.Samples.latencies;
import static dev.contend.harness.model.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResultsTest {
    @Test
    void resultsThatDifferOnlyInTheContenderFormACase() {
        var a2 = contender("a", 2, 1);
        var a1 = contender("a", 1, 1);
        var b2 = Result.failed(key("b", 2), "hung");
        assertThat(results(a2, a1, b2).byCase().values()).containsExactly(List.of(a2, b2), List.of(a1));
    }

    @Test
    void aKeyDescribesOnlyWhatItKnows() {
        assertThat(new ResultKey("a.b.Maps.get", Mode.THROUGHPUT, 2, 1, Map.of("size", "10", "kind", "x")).describe())
                .isEqualTo("Maps.get kind=x size=10, 2 threads, 1 core");
        assertThat(new ResultKey("get", Mode.THROUGHPUT, null, null, Map.of()).describe())
                .isEqualTo("get");
    }

    @Test
    void mergedLatenciesKeepEveryValue() {
        var merged = Latencies.merge(List.of(latencies(10, 20), latencies(), latencies(60_000_000_000L)));
        assertThat(merged.getTotalCount()).isEqualTo(3);
        assertThat(merged.getMinValue()).isEqualTo(10);
        assertThat(merged.getMaxValue()).isCloseTo(60_000_000_000L, withinPercentage(0.1));
    }

    @Test
    void secondaryMetricsTakeTheirDirectionFromNameAndUnit() {
        assertThat(MetricDescriptor.directionOf(MetricDescriptor.FAIRNESS, "")).isEqualTo(Direction.HIGHER);
        assertThat(MetricDescriptor.directionOf("gc.alloc.rate.norm", "B/op")).isEqualTo(Direction.LOWER);
        assertThat(MetricDescriptor.directionOf("gc.count", "counts")).isEqualTo(Direction.NONE);
    }
}
