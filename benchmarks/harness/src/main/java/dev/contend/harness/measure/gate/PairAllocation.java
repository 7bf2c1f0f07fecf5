package dev.contend.harness.measure.gate;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.measure.lockstep.BudgetScheduler;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ResultKey;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Says which benchmarks need more pairs of forks. A gate is for slowdowns, so the likelier one is, the greater the need. */
final class PairAllocation {
    private PairAllocation() {}

    static Map<ResultKey, BudgetScheduler.Need> needs(Comparison soFar) {
        var needs = new LinkedHashMap<ResultKey, BudgetScheduler.Need>();
        for (MetricVerdict metricVerdict : soFar.judgements()) {
            if (metricVerdict.outlook() != null && metricVerdict.verdict() != Verdict.ACCEPTED) {
                needs.merge(metricVerdict.key(), need(metricVerdict), BinaryOperator.minBy(Comparator.naturalOrder()));
            }
        }
        return needs;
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
