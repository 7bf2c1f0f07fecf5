package dev.contend.harness.analysis.stats;

import java.util.Optional;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Wald's sequential probability ratio test (1945) of whether some values have a mean of zero or that of a known effect. */
public final class SequentialTest {
    /** How many values' worth the noise that was known beforehand counts for. */
    private static final int IMAGINED_VALUES = 3;

    private final double effect;
    private final double noise;
    private final double boundary;
    private final SummaryStatistics values = new SummaryStatistics();
    private double evidence;

    /**
     * Starts with no values.
     *
     * @param effect positive
     * @param noise the standard deviation that a value is expected to have
     * @param errorRate for each of the two wrong answers
     */
    public SequentialTest(double effect, double noise, double errorRate) {
        this.effect = effect;
        this.noise = noise;
        boundary = Math.log((1 - errorRate) / errorRate);
    }

    public void add(double value) {
        values.addValue(value);
        // Clipped, so that no stray value decides by itself.
        evidence += Math.clamp(value - effect / 2, -effect, effect);
    }

    public int size() {
        return (int) values.getN();
    }

    public double mean() {
        return values.getMean();
    }

    /** Whether the effect is there; empty while that is open. */
    public Optional<Boolean> decision() {
        if (size() < 2) {
            return Optional.empty();
        }
        double variance = ((size() - 1) * values.getVariance() + IMAGINED_VALUES * noise * noise)
                / (size() - 1 + IMAGINED_VALUES);
        double logRatio = effect * evidence / variance;
        return Math.abs(logRatio) >= boundary ? Optional.of(logRatio > 0) : Optional.empty();
    }
}
