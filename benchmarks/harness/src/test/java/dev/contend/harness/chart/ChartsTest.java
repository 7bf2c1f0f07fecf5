package dev.contend.harness.chart;

import static dev.contend.harness.result.Samples.contender;
import static dev.contend.harness.result.Samples.detailed;
import static dev.contend.harness.result.Samples.key;
import static dev.contend.harness.result.Samples.latencies;
import static dev.contend.harness.result.Samples.metric;
import static dev.contend.harness.result.Samples.paired;
import static dev.contend.harness.result.Samples.result;
import static dev.contend.harness.result.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.result.Direction;
import dev.contend.harness.result.Metric;
import dev.contend.harness.result.Mode;
import dev.contend.harness.result.Result;
import dev.contend.harness.result.ResultKey;
import dev.contend.harness.result.Results;
import dev.contend.harness.result.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ChartsTest {
    @Test
    void curvesNeedTwoValuesOnTheirAxis() {
        assertThat(kinds(results(contender("a", 1, 5), contender("b", 1, 4)))).containsExactly("case");
        assertThat(kinds(results(
                        contender("a", 1, 5), contender("b", 1, 4), contender("a", 8, 5), contender("b", 8, 4))))
                .containsExactly("case", "case", "threads");
        var oneCore = new ResultKey(Samples.BENCHMARK, Mode.THROUGHPUT, 1, 1, Map.of("impl", "a"));
        assertThat(kinds(results(contender("a", 1, 5), detailed(oneCore, 3, new Random(1)))))
                .containsExactly("latency", "scores", "cores");
    }

    @Test
    void loneBenchmarksAreGatheredByClassAndUnit() {
        var all = new ArrayList<Result>();
        IntStream.range(0, 50).forEach(index -> all.add(lone("p.A.m" + index, "ns/op")));
        all.add(lone("p.A.slow", "ms/op"));
        all.add(lone("p.B.m", "ns/op"));
        var charts = Charts.of(results(all.toArray(Result[]::new)));
        assertThat(charts)
                .map(chart -> chart.option().at("/yAxis/0/data").size())
                .containsExactly(40, 10, 1, 1);
        assertThat(charts).map(Chart::name).doesNotHaveDuplicates();
    }

    @Test
    void aContenderKeepsItsLookWhateverItsRank() {
        var charts = Charts.of(
                results(contender("a", 1, 5), contender("b", 1, 4), contender("a", 2, 1), contender("b", 2, 4)));
        JsonNode first = charts.get(0).option().at("/series/1/data/0");
        JsonNode rival = charts.get(1).option().at("/series/1/data/0");
        for (String look : List.of("/symbol", "/itemStyle/color")) {
            assertThat(first.at(look).asString())
                    .isEqualTo(
                            charts.get(1).option().at("/series/1/data/1" + look).asString())
                    .isEqualTo(charts.get(2).option().at("/series/0" + look).asString())
                    .isNotEqualTo(rival.at(look).asString());
        }
    }

    @Test
    void onlyAWideSpreadGetsALogScale() {
        assertThat(scoreAxis(contender("b", 1, 5)).get("name").asString()).isEqualTo("ops/us, higher is better");
        assertThat(scoreAxis(contender("b", 1, 0)).get("type").asString()).isEqualTo("value");
        assertThat(scoreAxis(contender("b", 1, 0.01)).get("type").asString()).isEqualTo("log");
    }

    @Test
    void aHugeIntervalDoesNotFlattenTheScores() {
        var option = Charts.of(results(contender("a", 1, 10), contender("b", 1, 2, 12)))
                .getFirst()
                .option();
        assertThat(option.at("/xAxis/max").asDouble()).isEqualTo(20);
        assertThat(option.at("/title/subtext").asString()).contains("cut off");
    }

    @Test
    void latencyIsThatOfAllForksTogether() {
        long[] fast = new long[95];
        Arrays.fill(fast, 1000);
        var forks = List.of(latencies(fast), latencies(2000, 2000, 2000, 2000, 2000));
        var option = Charts.of(results(
                        new Result(key("a", 1), List.of(paired(Direction.HIGHER, 1)), forks, null, null, List.of())))
                .getFirst()
                .option();
        List<String> percentiles =
                option.at("/xAxis/data").valueStream().map(JsonNode::asString).toList();
        assertThat(percentiles).startsWith("0%").endsWith("99%").doesNotHaveDuplicates();
        assertThat(option.at("/series/0/data/" + percentiles.indexOf("90%")).asDouble())
                .isEqualTo(1);
        assertThat(option.at("/series/0/data/" + percentiles.indexOf("99%")).asDouble())
                .isEqualTo(2);
    }

    private static JsonNode scoreAxis(Result rival) {
        return Charts.of(results(contender("a", 1, 10), rival))
                .getFirst()
                .option()
                .get("xAxis");
    }

    private static Result lone(String benchmark, String unit) {
        return result(
                new ResultKey(benchmark, Mode.AVERAGE_TIME, 1, 1, Map.of()),
                metric(Metric.PRIMARY, unit, Direction.LOWER, 1));
    }

    private static List<String> kinds(Results results) {
        return Charts.of(results).stream()
                .map(chart -> chart.name().substring(0, chart.name().indexOf('_')))
                .toList();
    }
}
