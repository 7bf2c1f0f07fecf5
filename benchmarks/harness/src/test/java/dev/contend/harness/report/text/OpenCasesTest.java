package dev.contend.harness.report.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Source;
import dev.contend.harness.report.answer.Answers;
import dev.contend.harness.report.answer.Answers.Answer;
import dev.contend.harness.report.answer.Conclusions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the table, the report and a comparison say where the evidence is weak or depends on the cores. */
class OpenCasesTest {
    private static Metric metric(String name, double... scores) {
        var forks = IntStream.range(0, scores.length)
                .mapToObj(heat -> new ForkScore(scores[heat], List.of(), "h" + heat))
                .toList();
        return Metric.of(name, "ops/us", Direction.HIGHER, forks);
    }

    private static Result result(String name, List<String> warnings, Metric... metrics) {
        return new Result(
                new ResultKey("a.Locks.run", Mode.THROUGHPUT, 2, 2, Map.of("impl", name)),
                List.of(metrics),
                List.of(),
                null,
                null,
                warnings);
    }

    private static Result scoring(String name, double... scores) {
        return result(name, List.of(), metric(Metric.PRIMARY, scores));
    }

    private static Result at(Distance distance, String name, double here, double elsewhere) {
        var metrics = new ArrayList<>(List.of(
                metric(Metric.PRIMARY, here, here * 1.01, here * 0.99),
                metric(distance.tripMetric(), distance == Distance.NEAR ? 40 : 200)));
        if (elsewhere > 0) {
            metrics.add(metric(distance.other().scoreMetric(), elsewhere, elsewhere + 0.01, elsewhere - 0.01));
        }
        return result(name, List.of(), metrics.toArray(Metric[]::new));
    }

    private static Results of(Result... all) {
        return new Results(List.of(all), "impl", List.of());
    }

    private static String table(Results results) {
        return RankingTable.render(results, open -> "measure " + open.size()).replaceAll("\\s+", " ");
    }

    @Test
    void aFarSlowerContenderWithAWideIntervalIsUndecidedAndNotAmongTheBest() {
        Results results = of(scoring("fast", 15, 15, 15), scoring("slow", 0.1, 1, 10));

        assertThat(table(results))
                .contains("Undecided: fast against slow. It scored 15.0x", "To settle it: measure 2")
                .doesNotContain("tie");
        Answer answer = Answers.of(results).getFirst();
        assertThat(answer.headline()).startsWith("Undecided between fast and slow");
        assertThat(answer.standings().getFirst().best())
                .containsExactly(results.all().getFirst());
        assertThat(Conclusions.of(results)).contains("Locks: 1 undecided.");
    }

    @Test
    void aTieIsShownWithinTheThreshold() {
        assertThat(table(of(scoring("a", 10, 11, 12), scoring("b", 9.9, 10.8, 11.9))))
                .contains("A tie")
                .doesNotContain("settle");
    }

    @Test
    void aBusyMachineGivesNoVerdict() {
        Result disturbed = result("a", List.of(Result.DISTURBED), metric(Metric.PRIMARY, 10, 10.1, 10.2));
        Results results = of(disturbed, scoring("b", 1, 1.01, 1.02));

        assertThat(table(results)).contains("No verdict").doesNotContain("fastest", "best");
        assertThat(Answers.of(results).getFirst().headline()).startsWith("No verdict");
        assertThat(compare(disturbed, scoring("a", 1, 1.01, 1.02)).verdict()).isEqualTo(Verdict.UNMEASURED);
    }

    @Test
    void anOrderThatDependsOnTheCoresIsAFinding() {
        Results results = of(at(Distance.NEAR, "a", 6, 1), at(Distance.NEAR, "b", 3, 2));
        String finding = "The order depends on the cores. On near ones a is 2.00x as fast as b";

        assertThat(table(results)).contains("(near cores, 40.0 ns apart)", finding, "on far ones b is 2.00x");
        assertThat(Answers.of(results).getFirst().flips())
                .singleElement()
                .asString()
                .startsWith(finding);
        assertThat(table(of(at(Distance.NEAR, "a", 6, 3), at(Distance.NEAR, "b", 3, 2))))
                .doesNotContain("depends");
    }

    @Test
    void runsAreComparedAtADistanceThatBothHaveOrNotAtAll() {
        Result far = at(Distance.FAR, "a", 2, 0);

        assertThat(compare(at(Distance.NEAR, "a", 6, 2), far).change().value()).isCloseTo(0, within(0.01));
        assertThat(compare(at(Distance.NEAR, "a", 6, 0), far).remark()).contains("near cores", "far ones");
    }

    private static MetricVerdict compare(Result base, Result candidate) {
        return ResultComparator.compare(
                        new Source("base", List.of(base), null, null, List.of()),
                        new Source("new", List.of(candidate), null, null, List.of()),
                        Policy.DEFAULT)
                .judgements()
                .getFirst();
    }
}
