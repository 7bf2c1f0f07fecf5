package dev.contend.harness.analysis.stats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HolmTest {
    @Test
    void eachSignificantTestEasesTheNextUntilOneFails() {
        assertThat(Holm.significant(new double[] {0.04, 0.012, 0.016, 0.03}, 0.05).stream())
                .containsExactly(1, 2);
        assertThat(Holm.significant(new double[] {0.04, 0.02}, 0.05).stream()).containsExactly(0, 1);
        assertThat(Holm.significant(new double[] {0.03, 0.03}, 0.05).stream()).isEmpty();
    }
}
