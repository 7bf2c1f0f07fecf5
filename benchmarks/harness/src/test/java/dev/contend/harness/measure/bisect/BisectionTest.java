package dev.contend.harness.measure.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.bisect.Bisection.Range;
import dev.contend.harness.measure.bisect.Bisection.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BisectionTest {
    private static final List<String> COMMITS =
            IntStream.rangeClosed(0, 64).mapToObj(String::valueOf).toList();

    /** Its confirmations are right, and its steps too unless they are scripted. */
    private static final class Scripted implements Bisection.Oracle {
        final int culprit;
        final Map<Integer, Step> once = new HashMap<>();
        int steps;
        int mostSteps = Integer.MAX_VALUE;

        Scripted(int culprit) {
            this.culprit = culprit;
        }

        @Override
        public Step judge(String commit, Range range, double errorRate) {
            steps++;
            int index = Integer.parseInt(commit);
            return Objects.requireNonNullElse(once.remove(index), index < culprit ? Step.GOOD : Step.BAD);
        }

        @Override
        public boolean confirms(Range range) {
            return Integer.parseInt(range.good()) < culprit && culprit <= Integer.parseInt(range.bad());
        }

        @Override
        public boolean hasTimeToJudge() {
            return steps < mostSteps;
        }
    }

    private static Range range(int good, int bad) {
        return new Range(COMMITS.get(good), COMMITS.get(bad));
    }

    @Test
    void everyCulpritTakesSixSteps() throws Exception {
        for (int culprit = 1; culprit <= 64; culprit++) {
            var oracle = new Scripted(culprit);

            assertThat(Bisection.search(COMMITS, oracle)).contains(range(culprit - 1, culprit));
            assertThat(oracle.steps).isEqualTo(6);
        }
    }

    @Test
    void aWrongStepIsNotConfirmedAndTheSearchRepeated() throws Exception {
        var oracle = new Scripted(50);
        oracle.once.put(32, Step.BAD);

        assertThat(Bisection.search(COMMITS, oracle)).contains(range(49, 50));
    }

    @ParameterizedTest
    @CsvSource({"10, 9, 10", "28, 27, 28", "33, 28, 37", "37, 28, 37", "38, 37, 38"})
    void brokenCommitsWidenTheAnswerOnlyNextToTheCulprit(int culprit, int good, int bad) throws Exception {
        var oracle = new Scripted(culprit);
        IntStream.rangeClosed(29, 36).forEach(commit -> oracle.once.put(commit, Step.UNTESTABLE));

        assertThat(Bisection.search(COMMITS, oracle)).contains(range(good, bad));
    }

    @Test
    void aSpentBudgetGivesTheRangeSoFar() throws Exception {
        var oracle = new Scripted(20);
        oracle.mostSteps = 2;

        assertThat(Bisection.search(COMMITS, oracle)).contains(range(16, 32));
    }

    @Test
    void whatIsNeverConfirmedIsNoAnswer() throws Exception {
        assertThat(Bisection.search(COMMITS, new Scripted(100))).isEmpty();
    }
}
