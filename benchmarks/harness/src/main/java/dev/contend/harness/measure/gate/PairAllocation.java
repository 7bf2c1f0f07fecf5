package dev.contend.harness.measure.gate;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.analysis.stats.RepeatedLooks;
import dev.contend.harness.measure.lockstep.BudgetScheduler;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ResultKey;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.ToIntFunction;

/** Says which benchmarks need more pairs of forks. A gate is for slowdowns, so the likelier one is, the greater the need. */
final class PairAllocation {
    /** With fewer pairs, the noise is too little known to give up on a benchmark. */
    private static final int PAIRS_TO_GIVE_UP = 5;

    private PairAllocation() {}

    static Map<ResultKey, BudgetScheduler.Need> needs(Comparison soFar, ToIntFunction<ResultKey> pairs) {
        var needs = new LinkedHashMap<ResultKey, BudgetScheduler.Need>();
        for (MetricVerdict metricVerdict : soFar.judgements()) {
            if (metricVerdict.outlook() != null
                    && metricVerdict.verdict() != Verdict.ACCEPTED
                    && !isHopeless(metricVerdict, pairs.applyAsInt(metricVerdict.key()))) {
                needs.merge(metricVerdict.key(), need(metricVerdict), BinaryOperator.minBy(Comparator.naturalOrder()));
            }
        }
        return needs;
    }

    /** Whether the most pairs that a check may take would not settle it. One that would not pass is never given up. */
    private static boolean isHopeless(MetricVerdict metricVerdict, int pairs) {
        Integer needed = requireNonNull(metricVerdict.outlook()).forks();
        // An estimate just under the threshold looks hopeless, and the next pairs may well lift it over.
        boolean looksWorse = metricVerdict.worsening() > metricVerdict.threshold() / 2;
        return metricVerdict.verdict() == Verdict.INCONCLUSIVE
                && pairs >= (looksWorse ? 3 : 1) * PAIRS_TO_GIVE_UP
                && (needed == null || needed > RepeatedLooks.MOST);
    }

    private static BudgetScheduler.Need need(MetricVerdict metricVerdict) {
        Estimate change = metricVerdict.change();
        boolean higher = metricVerdict.better() == Direction.HIGHER;
        if ((higher ? -change.value() : change.value()) > metricVerdict.threshold()) {
            return BudgetScheduler.Need.HIGH;
        }
        return (higher ? -change.low() : change.high()) > metricVerdict.threshold()
                ? BudgetScheduler.Need.MEDIUM
                : BudgetScheduler.Need.LOW;
    }
}
