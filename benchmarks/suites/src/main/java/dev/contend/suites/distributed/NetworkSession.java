package dev.contend.suites.distributed;

import dev.contend.protocol.Algorithm;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Violation;
import java.util.List;
import java.util.random.RandomGenerator;

/** One fork's use of a network. */
final class NetworkSession implements AutoCloseable {
    final Algorithm algorithm;
    final Delays delays;

    private final Testbed testbed;
    private final Testbed.Stage stage;
    private final RandomGenerator seeds;
    private boolean measuring;

    NetworkSession(Testbed testbed, int nodes, Algorithm algorithm, RandomGenerator seeds) throws InterruptedException {
        this.testbed = testbed;
        this.algorithm = algorithm;
        this.seeds = seeds;
        delays = new Delays(testbed);
        stage = testbed.open(nodes, algorithm);
    }

    /**
     * Fills a turn with whole runs, and goes on until an operation has completed.
     *
     * @throws AssertionError if a checker finds a violation
     */
    <E extends Experiment> RunTotals fill(long turnNanos, Batch<E> batch) throws InterruptedException {
        var totals = new RunTotals(testbed);
        long turnBegan = System.nanoTime();
        while (totals.operations() == 0 || System.nanoTime() - turnBegan < turnNanos) {
            E experiment = batch.newExperiment();
            long seed = seeds.nextLong(Integer.MAX_VALUE);
            long began = System.nanoTime();
            RunSummary run = stage.run(experiment, seed, delays);
            long nanos = System.nanoTime() - began;
            requireNone(batch.faults(run), "with seed " + seed);
            totals.add(experiment, run, nanos);
            batch.account(experiment, totals);
        }
        return totals;
    }

    /** Comes before each measured turn. */
    void leaveWarmUp(Batch<?> batch) throws InterruptedException {
        if (!measuring) {
            measuring = true;
            requireNone(batch.once(stage, delays), "in the failover");
        }
    }

    private static void requireNone(List<Violation> faults, String when) {
        if (!faults.isEmpty()) {
            Violation first = faults.getFirst();
            throw new AssertionError("\"" + first.property() + "\" was violated " + when + ": " + first.details());
        }
    }

    @Override
    public void close() {
        stage.close();
    }
}
