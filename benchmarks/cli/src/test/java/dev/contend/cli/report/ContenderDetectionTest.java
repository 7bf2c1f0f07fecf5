package dev.contend.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.report.answer.Answers;
import dev.contend.harness.report.answer.Answers.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContenderDetectionTest {
    private final List<String> hints = new ArrayList<>();

    @Test
    void aTellingParameterIsTakenAndTheUserIsTold() {
        var all = List.of(
                timing("p.A.get", Map.of("library", "x"), 1, "ns/op"),
                timing("p.A.get", Map.of("library", "y"), 2, "ns/op"));

        assertThat(headlines(ContenderDetection.guessed("impl", all, true, hints::add), all))
                .singleElement()
                .asString()
                .startsWith("x scored best");
        assertThat(hints).singleElement().asString().contains("'library'");
    }

    @Test
    void methodsAreOnlySuggested() {
        var all = List.of(timing("p.A.get", Map.of(), 1, "ns/op"), timing("p.A.put", Map.of(), 2, "ns/op"));

        assertThat(headlines(ContenderDetection.guessed("impl", all, true, hints::add), all))
                .isEmpty();
        assertThat(hints).singleElement().asString().endsWith("--versus method.");
    }

    @Test
    void aComparisonIsNotToldThatNothingIsRanked() {
        var all = List.of(timing("p.A.get", Map.of(), 1, "ns/op"), timing("p.A.put", Map.of(), 2, "ns/op"));

        assertThat(headlines(ContenderDetection.guessed("impl", all, false, hints::add), all))
                .isEmpty();
        assertThat(hints).isEmpty();
    }

    @Test
    void classesAreRankedInOneUnit() {
        var all = List.of(
                timing("p.NoScore.get", Map.of(), Double.NaN, ""),
                timing("p.A.get", Map.of(), 1, "us/op"),
                timing("p.B.get", Map.of(), 250, "ns/op"));

        assertThat(headlines(ContenderDetection.named("class", all), all))
                .singleElement()
                .asString()
                .startsWith("B scored best: 4.00x");
    }

    private static List<String> headlines(ContenderDetection contenders, List<Result> all) {
        return Answers.of(contenders.arrange(all, List.of())).stream()
                .map(Answer::headline)
                .toList();
    }

    private static Result timing(String benchmark, Map<String, String> params, double time, String unit) {
        var score = Metric.of(Metric.PRIMARY, unit, Direction.LOWER, List.of(new ForkScore(time, List.of(), null)));
        var key = new ResultKey(benchmark, Mode.AVERAGE_TIME, 1, null, params);
        return new Result(key, List.of(score), List.of(), null, null, List.of());
    }
}
