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
        for (MetricVerdict judgement : soFar.judgements()) {
            if (judgement.outlook() != null && judgement.verdict() != Verdict.ACCEPTED) {
                needs.merge(judgement.key(), need(judgement), BinaryOperator.minBy(Comparator.naturalOrder()));
            }
        }
        return needs;
    }

    private static BudgetScheduler.Need need(MetricVerdict judgement) {
        Estimate change = judgement.change();
        boolean higher = judgement.better() == Direction.HIGHER;
        if ((higher ? -change.value() : change.value()) > judgement.threshold()) {
            return BudgetScheduler.Need.HIGH;
        }
        return (higher ? -change.low() : change.high()) > judgement.threshold()
                ? BudgetScheduler.Need.MEDIUM
                : BudgetScheduler.Need.LOW;
    }
}
