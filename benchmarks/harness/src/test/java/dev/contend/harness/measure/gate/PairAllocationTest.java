package dev.contend.harness.measure.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.Inputs;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.measure.lockstep.BudgetScheduler;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PairAllocationTest {
    private static MetricVerdict judged(String name, Verdict verdict, double change) {
        return judged(
                name, verdict, change, verdict == Verdict.INCONCLUSIVE ? new MetricVerdict.Outlook(0.2, 10) : null);
    }

    private static MetricVerdict judged(String name, Verdict verdict, double change, MetricVerdict.Outlook outlook) {
        return new MetricVerdict(
                Inputs.key(name),
                Metric.PRIMARY,
                "ns/op",
                Direction.LOWER,
                1,
                1 + change,
                new Estimate(change, change - 0.1, change + 0.1),
                0.05,
                verdict,
                outlook,
                "");
    }

    @Test
    void theLikelierASlowdownTheGreaterTheNeed() {
        var comparison = new Comparison(
                List.of(
                        judged("A.faster", Verdict.INCONCLUSIVE, -0.1),
                        judged("A.unsure", Verdict.INCONCLUSIVE, 0),
                        judged("A.slower", Verdict.INCONCLUSIVE, 0.08),
                        judged("A.decided", Verdict.REGRESSED, 1)),
                Policy.DEFAULT,
                List.of());

        assertThat(PairAllocation.needs(comparison, _ -> 3))
                .isEqualTo(Map.of(
                        Inputs.key("A.slower"), BudgetScheduler.Need.HIGH,
                        Inputs.key("A.unsure"), BudgetScheduler.Need.MEDIUM,
                        Inputs.key("A.faster"), BudgetScheduler.Need.LOW));
    }

    @Test
    void whatNoBudgetCouldSettleIsGivenUpButLaterIfItLooksSlower() {
        var tooMany = new MetricVerdict.Outlook(0.5, 1000);
        var comparison = new Comparison(
                List.of(
                        judged("A.level", Verdict.INCONCLUSIVE, 0, tooMany),
                        judged("A.slower", Verdict.INCONCLUSIVE, 0.04, tooMany),
                        judged("A.muchSlower", Verdict.UNMEASURED, 0.4, tooMany)),
                Policy.DEFAULT,
                List.of());

        assertThat(PairAllocation.needs(comparison, _ -> 4)).hasSize(3);
        assertThat(PairAllocation.needs(comparison, _ -> 5))
                .containsOnlyKeys(Inputs.key("A.slower"), Inputs.key("A.muchSlower"));
        assertThat(PairAllocation.needs(comparison, _ -> 15)).containsOnlyKeys(Inputs.key("A.muchSlower"));
    }
}
