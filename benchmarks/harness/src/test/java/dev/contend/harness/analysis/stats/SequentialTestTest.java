package dev.contend.harness.analysis.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SequentialTestTest {
    private static final double EFFECT = 0.1;

    @ParameterizedTest
    @CsvSource({"false, 0.03", "true, 0.03", "false, 0.06", "true, 0.06"})
    void itErrsRarelyEvenWithTwiceTheExpectedNoise(boolean present, double noise) {
        var random = new Random(1);
        int wrong = 0;
        int values = 0;
        for (int trial = 0; trial < 2000; trial++) {
            var test = new SequentialTest(EFFECT, 0.03, 0.005);
            while (test.decision().isEmpty()) {
                test.add(random.nextGaussian(present ? EFFECT : 0, noise));
            }
            wrong += test.decision().orElseThrow() == present ? 0 : 1;
            values += test.size();
        }

        assertThat(wrong / 2000.0).isLessThan(noise > 0.03 ? 0.05 : 0.005);
        assertThat(values / 2000.0).isLessThan(5);
    }

    @Test
    void oneStrayValueDecidesNothing() {
        var test = new SequentialTest(EFFECT, 0.01, 0.005);
        test.add(0);
        test.add(5);

        assertThat(test.decision()).isEmpty();
    }
}
