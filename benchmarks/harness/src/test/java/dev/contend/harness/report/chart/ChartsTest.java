package dev.contend.harness.report.chart;

import static dev.contend.harness.analysis.compare.Inputs.source;
import static dev.contend.harness.analysis.compare.Inputs.timing;
import static dev.contend.harness.model.Samples.contender;
import static dev.contend.harness.model.Samples.detailed;
import static dev.contend.harness.model.Samples.key;
import static dev.contend.harness.model.Samples.latencies;
import static dev.contend.harness.model.Samples.metric;
import static dev.contend.harness.model.Samples.paired;
import static dev.contend.harness.model.Samples.result;
import static dev.contend.harness.model.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Samples;
import dev.contend.harness.model.Timeline;
import dev.contend.harness.model.Timeline.RunOrder;
import dev.contend.harness.report.chart.Chart.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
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
                .containsExactly("scores", "cores", "latency", "fairness");
    }

    @Test
    void loneBenchmarksAreGatheredByClassAndUnit() {
        var all = new ArrayList<Result>();
        IntStream.range(0, 50).forEach(index -> all.add(lone("p.A.m" + index, "ns/op")));
        all.add(lone("p.A.slow", "ms/op"));
        all.add(lone("p.B.m", "ns/op"));
        var charts = Charts.of(results(all.toArray(Result[]::new)));
        assertThat(charts).map(chart -> chart.option().at("/yAxis/data").size()).containsExactly(25, 25, 1, 1);
        assertThat(charts).map(Chart::name).doesNotHaveDuplicates();
    }

    @Test
    void aContenderHasItsOwnLookInEveryChartWhateverItsRank() {
        var random = new Random(1);
        var all = new ArrayList<Result>();
        for (int cores = 1; cores <= 2; cores++) {
            for (int threads = 1; threads <= 4; threads *= 2) {
                for (int index = 0; index < 12; index++) {
                    all.add(detailed(at("c" + index, threads, cores), 1 + random.nextInt(50), random));
                }
            }
        }
        var charts = Charts.of(results(all.toArray(Result[]::new)));
        var looks = new HashMap<String, Set<String>>();
        for (Chart chart : charts) {
            assertThat(chart.option().findParents("contender"))
                    .isNotEmpty()
                    .allSatisfy(drawn -> looks.computeIfAbsent(
                                    drawn.get("contender").asString(), _ -> new HashSet<>())
                            .add(drawn.get("color") + " " + drawn.get("darkColor") + " " + drawn.get("symbol")));
            assertThat(chart.option().get("series").findParents("contender"))
                    .hasSizeLessThanOrEqualTo(chart.kind() == Kind.SCORES ? 12 : Curve.MOST_IN_A_CHART);
        }
        assertThat(charts)
                .map(Chart::kind)
                .contains(Kind.SCORES, Kind.THREADS, Kind.CORES, Kind.SPEED_UP, Kind.LATENCY, Kind.INDEX);
        assertThat(looks.values()).hasSize(12).doesNotHaveDuplicates().allMatch(own -> own.size() == 1);
    }

    @Test
    void moreThreadsThanCoresAreShaded() {
        assertThat(only(Kind.THREADS, contender("a", 1, 5), contender("a", 2, 5))
                        .option()
                        .findValues("markArea"))
                .isEmpty();
        assertThat(only(Kind.THREADS, contender("a", 1, 5), contender("a", 8, 5))
                        .option()
                        .findValue("markArea")
                        .get("data"))
                .hasToString("[[{\"xAxis\":2.5},{}]]");
    }

    @Test
    void theLawIsFittedOnlyToEnoughCoreCounts() {
        assertThat(speedUp(1, 2, 4, 8, 16, 32, 64).caption())
                .contains("a: contention 0.0500", "coherence 0.00100", "peak at 31 cores");
        Chart few = speedUp(1, 2, 4, 8);
        assertThat(few.caption()).contains("Nothing is fitted", "there are 4");
        assertThat(few.option().findValues("model")).isEmpty();
    }

    @Test
    void theMachinesFloorIsALineInTheUnitOfTheScores() {
        var lock = new ResultKey("a.Locks.lock", Mode.THROUGHPUT, 1, 1, Map.of("impl", "a"));
        var floor = new ResultKey("a.Machine.swap", Mode.AVERAGE_TIME, 1, 1, Map.of());
        var charts = Charts.of(new Results(
                List.of(result(lock, paired(Direction.HIGHER, 100)), result(floor, paired(Direction.LOWER, 5))),
                "impl",
                List.of(),
                Map.of(
                        lock.benchmark(),
                        new BenchmarkTraits(
                                "locks",
                                List.of(new BenchmarkTraits.Cost("a swap", floor.benchmark(), false, 1, 1, Map.of())),
                                false),
                        floor.benchmark(),
                        new BenchmarkTraits("machine", List.of(), false))));
        assertThat(charts.getFirst()
                        .option()
                        .findValue("markLine")
                        .at("/data/0/xAxis")
                        .asDouble())
                .isEqualTo(200);
    }

    @Test
    void changesComeWorstFirstWithTheirThreshold() {
        var comparison = ResultComparator.compare(
                source(timing("a.B.better", 100), timing("a.B.bad", 100), timing("a.B.worst", 100)),
                source(timing("a.B.better", 50), timing("a.B.bad", 120), timing("a.B.worst", 150)),
                Policy.DEFAULT);
        JsonNode rows = Charts.of(comparison).getFirst().option().at("/series/0/data");
        assertThat(rows).map(row -> row.at("/value/0").asDouble()).containsExactly(50.0, 20.0, -50.0);
        assertThat(rows).allSatisfy(row -> {
            assertThat(row.get("band").asDouble()).isEqualTo(5);
            assertThat(row.at("/value/0").asDouble())
                    .isStrictlyBetween(
                            row.at("/value/2").asDouble(), row.at("/value/3").asDouble());
        });
    }

    @Test
    void aTrendMarksTheRunsBetweenWhichItChanged() {
        Chart chart = Charts.of(stepAtTheSixthRun("a.B.get")).getFirst();
        assertThat(chart.caption()).contains("A step for the worse of +50.0%", "between run4 and run5");
        assertThat(chart.option().findValue("markArea").get("data")).hasToString("[[{\"xAxis\":4.0},{\"xAxis\":5.0}]]");
    }

    static History stepAtTheSixthRun(String benchmark) {
        List<HistoryRun> runs = IntStream.range(0, 10)
                .mapToObj(index -> new HistoryRun(Path.of("run" + index), null, null))
                .toList();
        return History.of(
                new Timeline(runs, RunOrder.GIVEN),
                run -> source(
                        timing(benchmark, (runs.indexOf(run) < 5 ? 100 : 150) * (1 + runs.indexOf(run) % 5 * 1e-3))),
                Policy.DEFAULT);
    }

    @Test
    void onlyAWideSpreadGetsALogScale() {
        assertThat(scoreAxis(contender("b", 1, 5)).get("name").asString()).isEqualTo("ops/us, higher is better");
        assertThat(scoreAxis(contender("b", 1, 0)).get("type").asString()).isEqualTo("value");
        assertThat(scoreAxis(contender("b", 1, 0.01)).get("type").asString()).isEqualTo("log");
    }

    @Test
    void latencyIsThatOfAllForksTogether() {
        long[] fast = new long[95];
        Arrays.fill(fast, 1000);
        var forks = List.of(latencies(fast), latencies(2000, 2000, 2000, 2000, 2000));
        var result = new Result(key("a", 1), List.of(paired(Direction.HIGHER, 1)), forks, null, null, List.of());
        assertThat(only(Kind.LATENCY, result).option().at("/series/0/data").toString())
                .startsWith("[[0.0,1000]")
                .contains("[1.25,1000],[1.5,2000]")
                .endsWith("[2.0,2000]]");
    }

    private static Chart speedUp(int... counts) {
        return only(
                Kind.SPEED_UP,
                Arrays.stream(counts)
                        .mapToObj(n -> result(
                                at("a", n, n),
                                paired(Direction.HIGHER, n / (1 + 0.05 * (n - 1) + 0.001 * n * (n - 1)))))
                        .toArray(Result[]::new));
    }

    private static Chart only(Kind kind, Result... all) {
        var charts = Charts.of(results(all)).stream()
                .filter(chart -> chart.kind() == kind)
                .toList();
        assertThat(charts).hasSize(1);
        return charts.getFirst();
    }

    private static ResultKey at(String contender, int threads, int cores) {
        return new ResultKey(Samples.BENCHMARK, Mode.THROUGHPUT, threads, cores, Map.of("impl", contender));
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
