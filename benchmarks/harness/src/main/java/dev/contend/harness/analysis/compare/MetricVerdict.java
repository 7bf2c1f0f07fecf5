package dev.contend.harness.analysis.compare;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ResultKey;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one metric of one result. A figure that does not exist is NaN.
 *
 * @param unit the base's, into which {@code candidate} is converted
 * @param change {@code candidate / base - 1}
 * @param outlook for an open verdict that more forks could settle, else null
 * @param remark the cause of a failure, how the verdict was reached if not in the usual way, and the two results' warnings; may be empty
 */
public record MetricVerdict(
        ResultKey key,
        String metric,
        String unit,
        Direction better,
        double base,
        double candidate,
        Estimate change,
        double threshold,
        Verdict verdict,
        @Nullable Outlook outlook,
        String remark) {

    /**
     * What the measurement could have shown, and what it would take.
     *
     * @param detectable the size of the change for the worse that would be caught four times in five
     * @param forks on each side, to reach a verdict if the estimate and the noise stay as they are; null for more than
     *     {@link #MOST_FORKS}
     */
    public record Outlook(double detectable, @Nullable Integer forks) {
        public static final int MOST_FORKS = 1000;
    }

    /** With another verdict, and its reason before the remark. */
    MetricVerdict as(Verdict other, String reason) {
        return new MetricVerdict(
                key,
                metric,
                unit,
                better,
                base,
                candidate,
                change,
                threshold,
                other,
                outlook,
                remark.isEmpty() ? reason : reason + "; " + remark);
    }

    /** Orders changes from the worst to the best, whichever way their metrics improve. */
    public double worsening() {
        double log = Math.log1p(Math.max(-1, change.value()));
        return Double.isNaN(log) ? 0 : better == Direction.HIGHER ? -log : log;
    }
}
