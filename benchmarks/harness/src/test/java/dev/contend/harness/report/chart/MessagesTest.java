package dev.contend.harness.report.chart;

import static dev.contend.harness.model.Samples.metric;
import static dev.contend.harness.model.Samples.paired;
import static dev.contend.harness.model.Samples.result;
import static dev.contend.harness.model.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.report.text.RankingTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private static Result simulated(String name, String nodes, double score, double counted, double... expected) {
        var metrics = new ArrayList<>(List.of(
                paired(Direction.LOWER, score, score),
                metric(MetricDescriptor.MESSAGES, "#/op", Direction.LOWER, counted, counted),
                metric(MetricDescriptor.VIRTUAL_TIME, "T/op", Direction.LOWER, 3),
                metric(MetricDescriptor.VIRTUAL + MetricDescriptor.HAND_OVER, "T", Direction.LOWER, 2)));
        if (expected.length > 0) {
            metrics.add(metric(MetricDescriptor.EXPECTED_MESSAGES, "#/op", Direction.NONE, expected));
        }
        var key = new ResultKey("p.Net.enter", Mode.AVERAGE_TIME, 1, null, Map.of("impl", name, "nodes", nodes));
        return result(key, metrics.toArray(Metric[]::new));
    }

    private static List<Chart> plots(Result... all) {
        return Charts.of(results(all)).stream()
                .filter(chart -> chart.name().startsWith("messages_"))
                .toList();
    }

    @Test
    void pointsAreCountedAndLinesAreFormulas() {
        var plots = plots(simulated("a", "9", 1, 15, 16), simulated("a", "3", 1, 5, 4), simulated("b", "3", 1, 7));

        assertThat(plots).hasSize(1);
        var series = plots.getFirst().option().get("series");
        assertThat(series.at("/0/type").asString()).isEqualTo("scatter");
        assertThat(series.at("/0/data")).hasToString("[[3,5.0],[9,15.0]]");
        assertThat(series.at("/1/data")).hasToString("[[3,4.0],[9,16.0]]");
        assertThat(series.at("/2/data")).hasToString("[[3,7.0]]");
        assertThat(series).hasSize(3);
    }

    @Test
    void aPlotNeedsTwoNumbersOfNodes() {
        assertThat(plots(simulated("a", "3", 1, 4), simulated("b", "9", 1, 4))).isEmpty();
        assertThat(plots(simulated("a", "3", 1, 4), simulated("a", "many", 1, 4), simulated("a", "0", 1, 4)))
                .isEmpty();
    }

    @Test
    void whatIsQuickToSimulateIsNotCalledFastest() {
        var results = results(simulated("chatty", "3", 10, 6), simulated("terse", "3", 500, 4, 4));

        assertThat(RankingTable.render(results, _ -> "")).isEqualTo("""
                Net.enter nodes=3, 1 thread
                  Fewest messages first. T is a message's mean delay, and a simulated score is only the simulator's own speed.
                          messages  formula  time/op  hand-over    score
                  terse       4.00     4.00   3.00 T     2.00 T   500 ns
                  chatty      6.00            3.00 T     2.00 T  10.0 ns
                """);
        Chart scores = Charts.of(results).getFirst();
        assertThat(scores.caption()).contains("simulator's");
        assertThat(scores.option().at("/yAxis/data")).hasToString("[\"terse\",\"chatty\"]");
        assertThat(scores.option().at("/xAxis/name").asString()).isEqualTo("messages/op, lower is better");
    }
}
