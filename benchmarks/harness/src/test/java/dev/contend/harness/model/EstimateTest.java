package dev.contend.harness.model;

import static dev.contend.harness.model.Samples.metric;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class EstimateTest {
    @Test
    void positiveValuesGetTheGeometricMean() {
        // The logarithms to base 2 are 0, 1 and 2, and t(0.975, 2) is 4.302653.
        var estimate = Estimate.of(1, 2, 4);
        double reach = Math.pow(2, 4.302653 / Math.sqrt(3));
        assertThat(estimate.value()).isCloseTo(2, within(1e-12));
        assertThat(estimate.low()).isCloseTo(2 / reach, within(1e-5));
        assertThat(estimate.high()).isCloseTo(2 * reach, within(1e-4));
    }

    @Test
    void valuesThatIncludeZeroGetTheArithmeticMean() {
        var estimate = Estimate.of(0, 1, 2);
        assertThat(estimate.value()).isEqualTo(1);
        assertThat(estimate.high()).isCloseTo(1 + 4.302653 / Math.sqrt(3), within(1e-5));
    }

    @Test
    void oneValueHasNoInterval() {
        assertThat(Estimate.of(7).value()).isEqualTo(7);
        assertThat(Estimate.of(7).hasInterval()).isFalse();
    }

    @Test
    void aConstantCountStaysExact() {
        assertThat(Estimate.of(14, 14, 14)).isEqualTo(new Estimate(14, 14, 14));
    }

    @Test
    void fairnessNeverExceedsOne() {
        assertThat(metric(MetricDescriptor.FAIRNESS, "", Direction.HIGHER, 0.7, 1)
                        .estimate()
                        .high())
                .isEqualTo(1);
        assertThat(metric("other", "", Direction.HIGHER, 0.7, 1).estimate().high())
                .isGreaterThan(1);
    }
}
