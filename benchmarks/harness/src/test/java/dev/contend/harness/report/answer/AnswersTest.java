package dev.contend.harness.report.answer;

import static dev.contend.harness.model.Samples.contender;
import static dev.contend.harness.model.Samples.key;
import static dev.contend.harness.model.Samples.metric;
import static dev.contend.harness.model.Samples.paired;
import static dev.contend.harness.model.Samples.result;
import static dev.contend.harness.model.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Samples;
import dev.contend.harness.report.answer.Answers.Answer;
import dev.contend.harness.report.text.DisplayNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class AnswersTest {
    private final Random random = new Random(1);

    @Test
    void aClearWinnerComesWithItsMarginAndInterval() {
        Answer answer = answer(contender("slow", 1, 10, 10, 10), contender("quick", 1, 19, 20, 400 / 19.0));

        assertThat(answer.headline()).isEqualTo("quick is fastest: 2.00x as fast as slow (95% interval 1.76 to 2.27).");
        assertThat(answer.standings().getFirst().isClear()).isTrue();
    }

    @Test
    void theLowestTimeWins() {
        assertThat(answer(
                                result(key("a", 1), paired(Direction.LOWER, near(30))),
                                result(key("b", 1), paired(Direction.LOWER, near(10))))
                        .headline())
                .startsWith("b is fastest");
    }

    @Test
    void aTieIsCalledATie() {
        Answer answer =
                answer(contender("a", 1, 10, 12, 11), contender("b", 1, 9.7, 11.7, 10.7), contender("c", 1, 1, 1, 1));

        assertThat(answer.headline()).isEqualTo("A tie between a and b.");
        assertThat(answer.standings().getFirst().verdict())
                .startsWith("a tie; a leads the rest")
                .contains("as fast as c");
    }

    @Test
    void oneForkMakesNoClearWinner() {
        assertThat(answer(contender("a", 1, 20), contender("b", 1, 10)).headline())
                .isEqualTo("a scored best: 2.00x as fast as b (too few forks for an interval).");
        assertThat(answer(contender("a", 1, 10), contender("b", 1, 10)).headline())
                .startsWith("Undecided");
    }

    @Test
    void aTableIsJudgedByTheIntervalsThatItStates() {
        assertThat(answer(stated("a", 101, 0), stated("b", 100, 0)).headline()).startsWith("Undecided");
        assertThat(answer(stated("a", 200, 0), stated("b", 100, 0)).headline()).startsWith("a scored best");
        assertThat(answer(stated("a", 101, 5), stated("b", 100, 5)).headline()).startsWith("Undecided");
        assertThat(answer(stated("a", 200, 5), stated("b", 100, 5)).headline())
                .isEqualTo("a is fastest: 2.00x as fast as b (95% interval 1.89 to 2.12).");
    }

    @Test
    void failuresAreNamedAndLoneResultsGetNoAnswer() {
        Answer answer = answer(contender("a", 1, 5, 6), Result.failed(key("b", 1), "hung"));

        assertThat(answer.headline()).isEqualTo("Only a has a score.");
        assertThat(answer.standings().getFirst().verdict()).contains("no score for b");
        assertThat(Answers.of(results(contender("a", 1, 5), contender("a", 2, 5))))
                .isEmpty();
    }

    @Test
    void aFlipSpansTheUndecidedCaseBetweenTwoClearLeads() {
        Answer answer = answer(
                contender("a", 8, near(5)),
                contender("b", 8, near(10)),
                contender("a", 1, near(20)),
                contender("b", 1, near(10)),
                contender("a", 2, 10, 12, 11),
                contender("b", 2, 12, 11, 11));

        assertThat(answer.flips()).containsExactly("b overtakes a between 1 thread and 8 threads on 2 cores.");
        assertThat(answer.headline()).isEqualTo("It depends: a is fastest in 1 of 3 cases, b in 1; 1 is undecided.");
    }

    @Test
    void flipsAreFoundAlongCoresAndWhereBothGrow() {
        assertThat(answer(at("a", 4, 1, 20), at("b", 4, 1, 10), at("a", 4, 2, 5), at("b", 4, 2, 10))
                        .flips())
                .containsExactly("b overtakes a between 1 core and 2 cores with 4 threads.");
        assertThat(answer(at("a", 1, 1, 20), at("b", 1, 1, 10), at("a", 2, 2, 5), at("b", 2, 2, 10))
                        .flips())
                .containsExactly("b overtakes a between 1 thread on 1 core and 2 threads on 2 cores.");
    }

    @Test
    void noiseSeldomMakesAFlipOrAWinner() {
        int trials = 400;
        int flips = 0;
        long winners = 0;
        for (int trial = 0; trial < trials; trial++) {
            var all = new ArrayList<Result>();
            for (int threads = 1; threads <= 16; threads *= 2) {
                all.add(contender("a", threads, near(10)));
                all.add(contender("b", threads, near(10)));
            }
            Answer answer = answer(all.toArray(Result[]::new));
            flips += answer.flips().size();
            winners += answer.standings().stream().filter(Standing::isClear).count();
        }
        assertThat(flips).isLessThan(trials * 3 / 100);
        assertThat(winners / (5.0 * trials)).isBetween(0.035, 0.065);
    }

    @Test
    void aWinnerThatStarvesThreadsOrBurnsCpuIsMarked() {
        Result polite = costly("polite", 10, 0.99, 100);

        assertThat(answer(costly("greedy", 20, 0.3, 100), polite).headline()).endsWith("But greedy starves threads.");
        assertThat(answer(costly("spin", 20, 0.99, 300), polite).headline()).endsWith("But spin burns CPU.");
        Results behind = Samples.results(polite, costly("greedy", 5, 0.3, 100));
        assertThat(Answers.marks(behind.all(), new DisplayNames(behind)))
                .containsExactly("greedy starves threads: fairness 0.300, where 1 is even; polite has 0.990");
        assertThat(answer(costly("good", 20, 0.9, 120), polite, costly("loser", 5, 0.1, 900))
                        .headline())
                .doesNotContain("But");
    }

    @Test
    void aSimulationIsRankedByMessagesAndNotByTheSimulatorsSpeed() {
        assertThat(answer(simulated("chatty", 900, 6, 6), simulated("terse", 10, 4, 4))
                        .headline())
                .isEqualTo(
                        "terse sends the fewest messages: ahead of chatty, which sends 1.50x as many (the same in every fork).");
        assertThat(answer(simulated("a", 900, 4, 4), simulated("b", 10, 4, 4)).headline())
                .isEqualTo("A tie between a and b for the fewest messages.");
    }

    private static Result simulated(String name, double speed, double... messages) {
        return result(
                key(name, 1),
                paired(Direction.HIGHER, speed),
                metric(MetricDescriptor.MESSAGES, "#/op", Direction.LOWER, messages),
                metric(MetricDescriptor.VIRTUAL_TIME, "T/op", Direction.LOWER, 3));
    }

    private Result costly(String name, double speed, double fairness, double cpu) {
        return result(
                key(name, 4),
                paired(Direction.HIGHER, near(speed)),
                metric(MetricDescriptor.FAIRNESS, "", Direction.HIGHER, fairness),
                metric(MetricDescriptor.CPU, "ns/op", Direction.LOWER, near(cpu)));
    }

    private static Result stated(String name, double score, int forks) {
        var estimate = new Estimate(score, score / 1.05, score * 1.05);
        return result(
                key(name, 1), new Metric(Metric.PRIMARY, "ops/us", Direction.HIGHER, estimate, List.of(), forks, 0));
    }

    private Result at(String name, int threads, int cores, double score) {
        var key = new ResultKey(Samples.BENCHMARK, Mode.THROUGHPUT, threads, cores, Map.of("impl", name));
        return result(key, paired(Direction.HIGHER, near(score)));
    }

    private double[] near(double score) {
        return DoubleStream.generate(() -> score * Math.exp(0.03 * random.nextGaussian()))
                .limit(5)
                .toArray();
    }

    private static Answer answer(Result... all) {
        List<Answer> answers = Answers.of(results(all));
        assertThat(answers).hasSize(1);
        return answers.getFirst();
    }
}
