package dev.contend.harness.analysis.stats;

/**
 * The price of testing again after each heat, until there is a verdict. That gives a fluke many chances, so each look
 * is held to a stricter level: Pocock's constant boundary (1977).
 */
public final class RepeatedLooks {
    /** The most heats for which the correction holds. */
    public static final int MOST = 40;

    /**
     * All those looks give a fluke up to this many times the chance that one does. It comes from simulation with up to
     * 10% noise in a pair, which {@code SequentialErrorTest} repeats.
     */
    public static final double COST = 20;

    private RepeatedLooks() {}
}
