package dev.contend.suites.distributed;

import dev.contend.harness.model.MetricDescriptor;
import dev.contend.network.ThreadedNetwork;
import dev.contend.protocol.Algorithm;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;

/** Entries to one critical section. */
record MutexBatch(Algorithm algorithm, int nodes, LoadLevel demand, Testbed testbed) implements Batch<MutexExperiment> {
    private static final int FEWEST_ENTRIES = 500;
    private static final int ENTRIES_PER_NODE = 30;

    /**
     * A nanosecond, so that the release comes from another thread. With none, a token's holder makes every entry before
     * the others have asked; a long stay would measure the timer.
     */
    private static final double BRIEFEST_STAY = 1.0 / ThreadedNetwork.UNIT;

    @Override
    public MutexExperiment newExperiment() {
        // A multiple of the nodes that ask, or taking turns would look unfair.
        int requesters = algorithm.hasCoordinator() ? nodes - 1 : nodes;
        int entries = requesters * Math.max(ENTRIES_PER_NODE, Math.ceilDiv(FEWEST_ENTRIES, requesters));
        double hold = testbed.hasVirtualTime() ? 1 : BRIEFEST_STAY;
        return new MutexExperiment(
                algorithm,
                nodes,
                demand == LoadLevel.LOW ? new MutexLoad.Low(entries) : new MutexLoad.High(entries),
                hold);
    }

    @Override
    public void account(MutexExperiment finished, RunTotals totals) {
        // At low load the workload chooses who enters.
        if (demand == LoadLevel.HIGH) {
            totals.rate(MetricDescriptor.FAIRNESS, finished.fairness());
        }
    }
}
