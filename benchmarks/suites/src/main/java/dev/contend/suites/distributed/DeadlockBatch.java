package dev.contend.suites.distributed;

import dev.contend.harness.model.MetricDescriptor;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Violation;
import dev.contend.simulation.deadlock.DeadlockExperiment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Random transactions. At high load they take more locks and release some early, which misleads the central detector. */
record DeadlockBatch(DeadlockStrategy strategy, int nodes, LoadLevel demand, Testbed testbed)
        implements Batch<DeadlockExperiment> {
    private static final int TRANSACTIONS_PER_NODE = 25;

    /** About one transaction in 200 meets a false deadlock, and even the quick profile must show some. */
    private static final int FEWEST_SIMULATED = 600;

    private static final int LOCKS_AT_LOW_LOAD = 2;
    private static final int LOCKS_AT_HIGH_LOAD = 4;
    private static final Set<String> OF_A_STALL =
            Set.of(DeadlockExperiment.NO_MISSED_DEADLOCK, DeadlockExperiment.LIVENESS);

    @Override
    public DeadlockStrategy algorithm() {
        return strategy;
    }

    @Override
    public DeadlockExperiment newExperiment() {
        boolean high = demand == LoadLevel.HIGH;
        return DeadlockExperiment.transactions(
                strategy,
                nodes,
                Math.max(TRANSACTIONS_PER_NODE * nodes, testbed.hasVirtualTime() ? FEWEST_SIMULATED : 0),
                high ? LOCKS_AT_HIGH_LOAD : LOCKS_AT_LOW_LOAD,
                high);
    }

    @Override
    public void account(DeadlockExperiment finished, RunTotals totals) {
        Map<String, Object> findings = finished.findings();
        totals.count(MetricDescriptor.ABORTS, number(findings, "aborts"));
        if (strategy.detects()) {
            totals.count(MetricDescriptor.FALSE_DEADLOCKS, number(findings, "falseDeadlocks"));
        }
        if (strategy == DeadlockStrategy.OSTRICH) {
            totals.count(MetricDescriptor.MISSED_DEADLOCKS, number(findings, "missedDeadlocks"));
            totals.warn("not like for like: a deadlock ends its run, and only the commits before that count");
        }
    }

    private static long number(Map<String, Object> findings, String name) {
        return ((Number) Objects.requireNonNull(findings.get(name), name)).longValue();
    }

    /** To stall in a cycle is what the ostrich is there to show. Any other stall is a fault in it too. */
    @Override
    public List<Violation> faults(RunSummary run) {
        boolean asExpected = strategy == DeadlockStrategy.OSTRICH
                && run.violations().stream()
                        .map(Violation::property)
                        .anyMatch(DeadlockExperiment.NO_MISSED_DEADLOCK::equals);
        return run.violations().stream()
                .filter(violation -> !(asExpected && OF_A_STALL.contains(violation.property())))
                .toList();
    }
}
