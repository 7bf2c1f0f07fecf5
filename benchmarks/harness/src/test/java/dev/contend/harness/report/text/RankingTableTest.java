package dev.contend.harness.report.text;

import static dev.contend.harness.model.Samples.contender;
import static dev.contend.harness.model.Samples.detailed;
import static dev.contend.harness.model.Samples.key;
import static dev.contend.harness.model.Samples.metric;
import static dev.contend.harness.model.Samples.paired;
import static dev.contend.harness.model.Samples.result;
import static dev.contend.harness.model.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Matchup;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RankingTableTest {
    @Test
    void ranksEachCaseThenListsLoneBenchmarksAndMatchups() {
        var peer = new Result(
                key("peer", 2),
                List.of(
                        paired(Direction.HIGHER, 10, 10, 10),
                        metric(MetricDescriptor.LATENCY_P99, "ns", Direction.LOWER, 1500),
                        metric("gc.alloc.rate.norm", "B/op", Direction.LOWER, 0.001)),
                List.of(),
                null,
                null,
                List.of("still warming up"));
        var lone = result(
                new ResultKey("com.acme.Maps.get", Mode.AVERAGE_TIME, 1, null, Map.of()),
                paired(Direction.LOWER, 5, 5));
        var results = new Results(
                List.of(Result.failed(key("broken", 2), "lost updates"), lone, peer, contender("ours", 2, 20, 21, 22)),
                "impl",
                List.of(
                        new Matchup("ours", List.of("peer"), List.of(Samples.BENCHMARK)),
                        new Matchup("absent", List.of("peer"), List.of(Samples.BENCHMARK))));
        assertThat(render(results)).isEqualTo("""
                Locks.throughput, 2 threads, 2 cores
                  ours is fastest: 2.10x as fast as peer (95% interval 1.86 to 2.36).
                            ops/us  slower  95% interval      p99   alloc/op
                  ours        21.0    best
                  peer (1)    10.0   2.10x  [1.86, 2.36]  1.50 us  0.00100 B
                  broken FAILED: lost updates
                  (1) still warming up

                Other benchmarks
                                      score         95% interval
                  Maps.get, 1 thread   5.00  ns/op  [5.00, 5.00]

                Like for like
                  ours is 2.10x as fast as peer (95% interval 1.86 to 2.36) in one case: Locks.throughput, 2 threads, 2 cores.
                """);
    }

    @Test
    void showsCountsOfMessagesAsPlainNumbersOfWhichLessIsBetter() {
        Direction better = MetricDescriptor.directionOf(MetricDescriptor.PARKS, "#/op");
        var ours = result(
                key("ours", 2),
                paired(Direction.HIGHER, 20, 20),
                metric(MetricDescriptor.PARKS, "#/op", better, 0, 0.5),
                metric(MetricDescriptor.WAKE_UPS, "#/op", better, 0, 0),
                metric(MetricDescriptor.SIGNALS, "#/op", better, 14, 14));

        assertThat(better).isEqualTo(Direction.LOWER);
        assertThat(render(results(ours, contender("peer", 2, 10, 10))))
                .containsIgnoringWhitespaces("parks/op wakeups/op signals/op ours 20.0 best 0.250 0 14.0 peer");
    }

    @Test
    void likeForLikeNamesOnlyThePeersThatItMet() {
        var results = new Results(
                List.of(
                        contender("ours", 1, 4, 4),
                        contender("a", 1, 2, 2),
                        Result.failed(key("failed", 1), "hung"),
                        contender("ours", 2, 4, 4),
                        contender("b", 2, 2, 2),
                        contender("elsewhere", 3, 9, 9)),
                "impl",
                List.of(new Matchup(
                        "ours", List.of("absent", "a", "failed", "b", "elsewhere"), List.of(Samples.BENCHMARK))));
        assertThat(render(results))
                .contains("ours is 2.00x as fast as the best peer that ran in each case, a in 1, b in 1 (");
    }

    @Test
    void callsATieATie() {
        var a = contender("a", 1, 10, 12, 11);
        var b = contender("b", 1, 9.7, 11.7, 10.7);
        assertThat(render(results(a, b)))
                .contains("A tie: a is 1.03x as fast as b", "] tie")
                .doesNotContain("fastest");
        assertThat(render(results(a, b, contender("c", 1, 9.6, 11.6, 10.6))))
                .contains("a ties with b and c;")
                .doesNotContain("fastest");
    }

    @Test
    void claimsNoWinnerFromOneFork() {
        assertThat(render(results(contender("a", 1, 10), contender("b", 1, 5))))
                .contains("a scored best: 2.00x as fast as b (too few forks for an interval).")
                .doesNotContain("95%");
    }

    @Test
    void copesWithFailuresAndZeros() {
        var failed = Result.failed(key("a", 1), "hung");
        assertThat(render(results(failed, Result.failed(key("b", 1), "threw"))))
                .contains("No contender has a score.", "a FAILED: hung", "b FAILED: threw");
        assertThat(render(results(failed, contender("b", 1, 5)))).contains("Only b has a score.");
        assertThat(render(results(failed))).contains("impl=a, 1 thread, 2 cores FAILED: hung");
        assertThat(render(results(contender("a", 1, 5, 6), contender("b", 1, 0, 0))))
                .contains("no interval for a score of zero");
        assertThat(render(results())).isEmpty();
    }

    @Test
    void addsPackageOrModeWhereNamesWouldBeAlike() {
        var score = paired(Direction.LOWER, 1);
        assertThat(render(results(
                        result(new ResultKey("p.A.b", Mode.AVERAGE_TIME, null, null, Map.of()), score),
                        result(new ResultKey("q.A.b", Mode.AVERAGE_TIME, null, null, Map.of()), score),
                        result(new ResultKey("q.A.b", Mode.SAMPLE_TIME, null, null, Map.of()), score))))
                .contains(" p.A.b  ", " q.A.b, avgt ", " q.A.b, sample ");
    }

    @Test
    void noControlCharacterGetsThrough() {
        String hostile = "x\033[2J\r\n\u009b" + Character.toString(0x202e);
        var metrics = List.of(
                metric(Metric.PRIMARY, hostile, Direction.HIGHER, 1, 2),
                metric(MetricDescriptor.CPU, hostile, Direction.LOWER, 1));
        var all = new ArrayList<Result>();
        for (String name : List.of("a", "b")) {
            var key = new ResultKey(hostile, Mode.THROUGHPUT, 1, 1, Map.of("impl", hostile + name, hostile, hostile));
            all.add(new Result(key, metrics, List.of(), null, null, List.of(hostile)));
        }
        all.add(Result.failed(key(hostile, 1), hostile));
        all.add(new Result(key(hostile, 2), metrics, List.of(), null, null, List.of(hostile)));
        var matchup = new Matchup(hostile + "a", List.of(hostile + "b"), List.of(hostile));
        assertThat(render(new Results(all, "impl", List.of(matchup))))
                .matches("[ -~\n]+")
                .contains("x\\u001b[2J", "Like for like");
    }

    @Test
    void aFullCaseFitsATerminalAndReadsTheSameInEveryLocale() {
        var random = new Random(1);
        var results = results(
                detailed(key("com.acme.MyLock", 2), 40, random),
                detailed(key("synchronized", 2), 40, random),
                detailed(key("reentrant-fair", 2), 1e-3, random));
        String table = render(results);
        assertThat(table.lines()).allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(120));
        var before = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("ar-EG"));
            assertThat(render(results)).isEqualTo(table);
        } finally {
            Locale.setDefault(before);
        }
    }

    private static String render(Results results) {
        return RankingTable.render(results, open -> "measure " + open.size());
    }
}
