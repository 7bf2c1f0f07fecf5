package dev.contend.harness.measure.gate;

import dev.contend.harness.analysis.stats.RepeatedLooks;
import dev.contend.harness.measure.lockstep.BudgetScheduler;
import dev.contend.harness.measure.lockstep.ForkPair;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.ResultKey;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** One benchmark's pairs of forks in a check, which are saved with the two versions. */
final class PairedBenchmark implements BudgetScheduler.Case {
    private final CheckedVersion base;
    private final CheckedVersion candidate;
    private final ForkPair pair;
    private final Supplier<NextHeat> nextHeat;

    /** @param name what pairs its two forks across the two runs */
    record NextHeat(int number, String name, long seed) {}

    PairedBenchmark(
            CheckedVersion base,
            PlanEntry baseEntry,
            CheckedVersion candidate,
            PlanEntry candidateEntry,
            Supplier<NextHeat> nextHeat) {
        this.nextHeat = nextHeat;
        this.base = base;
        this.candidate = candidate;
        pair = new ForkPair(base.starter(baseEntry), candidate.starter(candidateEntry));
    }

    ResultKey key() {
        return pair.candidate().entry().key();
    }

    ForkPair pair() {
        return pair;
    }

    @Override
    public int heats() {
        return candidate.runState().forksOf(pair.candidate().entry());
    }

    /** How many it gets whatever they show, budget allowing. */
    int leastPairs() {
        return Math.min(pair.candidate().entry().forks(), RepeatedLooks.MOST);
    }

    @Override
    public boolean hasFailed() {
        return base.runState().hasFailed(pair.base().entry())
                || candidate.runState().hasFailed(pair.candidate().entry());
    }

    @Override
    public Duration expected() {
        return pair.expected();
    }

    @Override
    public void measure(TimeLimit deadline) throws IOException, InterruptedException {
        NextHeat heat = nextHeat.get();
        List<ForkRecord> forks = pair.run(heat.number(), heats(), heat.seed(), deadline);
        if (heats() > 0 && forks.stream().anyMatch(ForkRecord::ranOutOfTime)) {
            // A cold pair would only spoil the warm ones.
            return;
        }
        base.save(new HeatRecord(heat.number(), List.of(forks.getFirst()), heat.name()));
        candidate.save(new HeatRecord(heat.number(), List.of(forks.getLast()), heat.name()));
    }
}
