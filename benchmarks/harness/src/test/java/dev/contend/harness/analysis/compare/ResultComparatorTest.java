package dev.contend.harness.analysis.compare;

import static dev.contend.harness.analysis.compare.Inputs.key;
import static dev.contend.harness.analysis.compare.Inputs.metric;
import static dev.contend.harness.analysis.compare.Inputs.near;
import static dev.contend.harness.analysis.compare.Inputs.result;
import static dev.contend.harness.analysis.compare.Inputs.source;
import static dev.contend.harness.analysis.compare.Inputs.timing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Setup;
import dev.contend.harness.model.Source;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultComparatorTest {
    private static final Policy STRICT = Policy.DEFAULT.overriddenBy(null, List.of(), true, null);

    private static MetricVerdict judge(Metric base, Metric candidate) {
        boolean primary = base.name().equals(Metric.PRIMARY);
        Function<Metric, Source> side =
                metric -> source(primary ? result(key("A.a"), metric) : result(key("A.a"), near("ns/op", 1), metric));
        var policy = Policy.DEFAULT.overriddenBy(null, List.of(base.name()), null, null);
        return ResultComparator.compare(side.apply(base), side.apply(candidate), policy).judgements().stream()
                .filter(metricVerdict -> metricVerdict.metric().equals(base.name()))
                .findFirst()
                .orElseThrow();
    }

    private static Metric summary(double score, double error, int forkCount, int samples) {
        return new Metric(
                Metric.PRIMARY,
                "ns/op",
                Direction.LOWER,
                new Estimate(score, score - error, score + error),
                List.of(),
                forkCount,
                samples);
    }

    @ParameterizedTest
    @CsvSource({
        "ns/op, 100, ns/op, 120, REGRESSED, 0.2",
        "ns/op, 100, ns/op, 80, IMPROVED, -0.2",
        "ops/s, 100, ops/s, 80, REGRESSED, -0.2",
        "ops/s, 100, ops/s, 120, IMPROVED, 0.2",
        "ns/op, 100, ns/op, 101, UNCHANGED, 0.01",
        "ns/op, 100, ns/op, 104.5, INCONCLUSIVE, 0.045",
        "us/op, 2, ns/op, 3000, REGRESSED, 0.5",
        "ops/min, 6000, ops/ms, 0.1, UNCHANGED, 0"
    })
    void directionFollowsTheModeAndUnitsAreConverted(
            String baseUnit, double base, String unit, double now, Verdict verdict, double change) {
        MetricVerdict metricVerdict = judge(near(baseUnit, base), near(unit, now));

        assertThat(metricVerdict.verdict()).isEqualTo(verdict);
        assertThat(metricVerdict.unit()).isEqualTo(baseUnit);
        assertThat(metricVerdict.change().value()).isCloseTo(change, within(1e-9));
        assertThat(metricVerdict.candidate() / metricVerdict.base() - 1).isCloseTo(change, within(1e-9));
    }

    @Test
    void unitsOfDifferentThingsAreRefused() {
        assertThatThrownBy(() -> judge(metric("size", "B", 1, 2), metric("size", "ms", 1, 2)))
                .hasMessageContaining("cannot be converted");
    }

    @Test
    void anInconclusiveResultSaysWhatWouldSettleItAndThatManyForksDo() {
        double[] spread = {0.8, 1, 1.25};
        IntFunction<MetricVerdict> withForks = forks -> {
            double[] base =
                    IntStream.range(0, forks).mapToDouble(i -> spread[i % 3]).toArray();
            return judge(
                    metric(Metric.PRIMARY, "ns/op", base),
                    metric(
                            Metric.PRIMARY,
                            "ns/op",
                            Arrays.stream(base).map(score -> 1.15 * score).toArray()));
        };
        MetricVerdict few = withForks.apply(3);

        assertThat(few.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(few.outlook().detectable()).isGreaterThan(0.15);
        assertThat(few.outlook().forks()).isBetween(8, 20);
        assertThat(withForks.apply(few.outlook().forks()).verdict()).isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void aSummaryIsJudgedWithAssumedNoiseAndSaysSo() {
        var base = source(result(key("A.a"), summary(100, 0.1, 0, 25)));
        var slower = source(result(key("A.a"), summary(115, 0.1, 0, 25)));
        Comparison usual = ResultComparator.compare(base, slower, Policy.DEFAULT);

        assertThat(usual.with(Verdict.INCONCLUSIVE)).hasSize(1);
        assertThat(usual.notes()).anyMatch(note -> note.contains("10% between forks was assumed"));
        assertThat(ResultComparator.compare(base, slower, Policy.DEFAULT.overriddenBy(null, List.of(), null, 0.01))
                        .passed())
                .isFalse();
        assertThat(judge(summary(100, Double.NaN, 0, 0), summary(200, Double.NaN, 0, 0))
                        .verdict())
                .isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void anIntervalOverForksGivesTheSameVerdictAsTheForks() {
        UnaryOperator<Metric> summarised =
                full -> new Metric(full.name(), full.unit(), full.better(), full.estimate(), List.of(), 5, 0);
        Metric base = metric(Metric.PRIMARY, "ns/op", 90, 95, 100, 104, 112);
        Metric candidate = near("ns/op", 120);

        assertThat(judge(summarised.apply(base), summarised.apply(candidate))
                        .change()
                        .low())
                .isCloseTo(judge(base, candidate).change().low(), within(1e-6));
    }

    @Test
    void aCountThatDoesNotVaryIsComparedExactly() {
        Metric hundred = metric("messages", "msg/op", 100, 100, 100);

        assertThat(judge(hundred, metric("messages", "msg/op", 101, 101, 101)).verdict())
                .isEqualTo(Verdict.REGRESSED);
        assertThat(judge(hundred, metric("messages", "msg/op", 99, 99)).verdict())
                .isEqualTo(Verdict.IMPROVED);
        assertThat(judge(hundred, hundred).verdict()).isEqualTo(Verdict.UNCHANGED);
        assertThat(judge(metric("parks", "#", 0, 0), metric("parks", "#", 0, 0)).verdict())
                .isEqualTo(Verdict.UNCHANGED);
        assertThat(judge(metric("parks", "#", 0, 0), metric("parks", "#", 1, 1)).verdict())
                .isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void aTimeThatLandsInOneBucketIsNoCount() {
        assertThat(judge(metric("latency.p50", "ns", 30, 30, 30), metric("latency.p50", "ns", 31, 31, 31))
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void allocationIsJudgedInWholeBytes() {
        String name = "gc.alloc.rate.norm";
        Metric none = metric(name, "B/op", 1e-6, 1.1e-6, 1e-6);

        assertThat(judge(none, metric(name, "B/op", 1e-4, 1.1e-4, 1e-4)).verdict())
                .isEqualTo(Verdict.UNCHANGED);
        assertThat(judge(none, metric(name, "B/op", 16.0001, 16.0002, 16)).verdict())
                .isEqualTo(Verdict.REGRESSED);
        assertThat(judge(metric(name, "B/op", 0, 0, 0), metric(name, "B/op", 16.0001, 16.0002, 16))
                        .verdict())
                .isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void aGateOnAMetricThatIsNotThereIsAnError() {
        var side = source(result(key("A.a"), near("ns/op", 1), metric("latency.p99", "ns", 1, 2)));

        assertThatThrownBy(() -> ResultComparator.compare(
                        side, side, Policy.DEFAULT.overriddenBy(null, List.of("p99"), null, null)))
                .hasMessageContaining("Did you mean 'latency.p99'?");
        assertThatThrownBy(() -> ResultComparator.compare(
                        source(timing("A.a", 1)),
                        side,
                        Policy.DEFAULT.overriddenBy(null, List.of("latency.p99"), null, null)))
                .hasMessageContaining("The base does not have");
    }

    @Test
    void theWorstComesFirstAndOnlyRegressionsAndFailuresFailTheGate() {
        Comparison comparison = ResultComparator.compare(
                source(
                        timing("A.same", 1),
                        timing("A.bad", 1),
                        timing("A.worse", 1),
                        timing("A.gone", 1),
                        timing("A.broken", 1),
                        Result.failed(key("A.mended"), "threw")),
                source(
                        timing("A.same", 1),
                        timing("A.bad", 2),
                        timing("A.worse", 3),
                        timing("A.fresh", 1),
                        Result.failed(key("A.broken"), "threw"),
                        timing("A.mended", 1)),
                Policy.DEFAULT);

        assertThat(comparison.judgements())
                .extracting(each -> each.key().benchmark() + " " + each.verdict() + " " + comparison.failsGate(each))
                .containsExactly(
                        "A.worse REGRESSED true",
                        "A.bad REGRESSED true",
                        "A.broken FAILED true",
                        "A.gone REMOVED false",
                        "A.fresh ADDED false",
                        "A.mended ADDED false",
                        "A.same UNCHANGED false");
    }

    @Test
    void strictFailsWhatIsRemovedOrInconclusive() {
        var base = source(timing("A.a", 100), timing("A.b", 100));

        assertThat(ResultComparator.compare(base, base, STRICT).passed()).isTrue();
        assertThat(ResultComparator.compare(base, source(timing("A.a", 100)), STRICT)
                        .passed())
                .isFalse();
        assertThat(ResultComparator.compare(base, source(timing("A.a", 100), timing("A.b", 104.5)), STRICT)
                        .passed())
                .isFalse();
    }

    @Test
    void nothingToCompareIsNeverAPass() {
        var one = source(timing("A.a", 1));
        var ignoreAll = new Policy(
                0.05, List.of(), false, 0.1, List.of(new Policy.Rule(Pattern.compile(""), null, List.of(), true)));

        assertThatThrownBy(() -> ResultComparator.compare(one, source(timing("B.b", 1)), Policy.DEFAULT))
                .hasMessageContaining("no result in common");
        assertThatThrownBy(
                        () -> ResultComparator.compare(source(Result.failed(key("A.a"), "threw")), one, Policy.DEFAULT))
                .hasMessageContaining("no scores");
        assertThatThrownBy(() -> ResultComparator.compare(one, one, ignoreAll))
                .hasMessageContaining("ignore every result");
    }

    @Test
    void aShortenedNameMatchesWhereOnlyOneFits() {
        var shortened = source(result(
                new ResultKey("Maps.get", Mode.AVERAGE_TIME, null, null, Map.of("load", "1")), near("ns/op", 1)));
        Function<String, Result> full =
                name -> result(new ResultKey(name, Mode.AVERAGE_TIME, 4, 2, Map.of("load", "1.0")), near("ns/op", 1));

        assertThat(ResultComparator.compare(shortened, source(full.apply("com.acme.Maps.get")), Policy.DEFAULT)
                        .judgements())
                .extracting(MetricVerdict::key)
                .containsExactly(full.apply("com.acme.Maps.get").key());
        var two = source(full.apply("com.acme.Maps.get"), full.apply("org.other.Maps.get"));
        assertThatThrownBy(() -> ResultComparator.compare(shortened, two, Policy.DEFAULT))
                .hasMessageContaining("ambiguous");
        assertThatThrownBy(() -> ResultComparator.compare(two, shortened, Policy.DEFAULT))
                .hasMessageContaining("ambiguous");
    }

    @Test
    void otherThreadsCoresOrModesDoNotMatch() {
        var base = source(result(new ResultKey("A.a", Mode.AVERAGE_TIME, 2, 2, Map.of()), near("ns/op", 1)));
        for (var other : List.of(
                new ResultKey("A.a", Mode.AVERAGE_TIME, 4, 2, Map.of()),
                new ResultKey("A.a", Mode.AVERAGE_TIME, 2, 4, Map.of()),
                new ResultKey("A.a", Mode.SAMPLE_TIME, 2, 2, Map.of()))) {
            assertThatThrownBy(() ->
                            ResultComparator.compare(base, source(result(other, near("ns/op", 1))), Policy.DEFAULT))
                    .hasMessageContaining("no result in common");
        }
    }

    @Test
    void anotherJdkCpuOrCoreCountIsPointedOut() {
        assertThat(ResultComparator.compare(
                                measuredOn("21.0.2", "Xeon", 2), measuredOn("25.0.3+9", "EPYC", 4), Policy.DEFAULT)
                        .notes())
                .contains(
                        "The JDK differs: 21.0.2 in the base, 25.0.3 now.",
                        "The CPU differs: Xeon in the base, EPYC now.",
                        "The core count differs: 2 in the base, 4 now.");
        assertThat(ResultComparator.compare(
                                measuredOn("25.0.3", null, 2), measuredOn("25.0.3+9", "EPYC", 2), Policy.DEFAULT)
                        .notes())
                .noneMatch(note -> note.contains("differs:"));
    }

    private static Source measuredOn(String jdk, String cpu, int cores) {
        var setup = new Setup("1.37", jdk, "VM", jdk, List.of(), 1, Duration.ZERO, 1, Duration.ZERO, 1);
        return new Source(
                "run",
                List.of(new Result(key("A.a"), List.of(near("ns/op", 1)), List.of(), setup, null, List.of())),
                cpu,
                cores,
                List.of());
    }
}
