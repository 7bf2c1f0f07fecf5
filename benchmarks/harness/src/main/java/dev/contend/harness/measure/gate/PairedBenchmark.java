package dev.contend.harness.measure.gate;

import dev.contend.harness.analysis.stats.RepeatedLooks;
import dev.contend.harness.measure.gate.Gate.CheckedVersion;
import dev.contend.harness.measure.lockstep.BudgetScheduler;
import dev.contend.harness.measure.lockstep.Heat;
import dev.contend.harness.measure.lockstep.MemoryBudget;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.Pairing;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** One benchmark as the two versions have it, and the pairs of forks in which they meet. */
final class PairedBenchmark implements BudgetScheduler.Case {
    private final CheckedVersion base;
    private final CheckedVersion candidate;
    private final PlanEntry baseEntry;
    private final PlanEntry candidateEntry;
    private final Supplier<NextHeat> nextHeat;
    private boolean disturbed;
    private Duration expected;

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
        this.baseEntry = baseEntry;
        this.candidateEntry = candidateEntry;
        expected = baseEntry.estimate().plus(candidateEntry.estimate());
    }

    ResultKey key() {
        return candidateEntry.key();
    }

    @Override
    public int heats() {
        return candidate.runState().forksOf(candidateEntry);
    }

    /** How many it gets whatever they show, budget allowing. */
    int leastPairs() {
        return Math.min(candidateEntry.forks(), RepeatedLooks.MOST);
    }

    @Override
    public boolean hasFailed() {
        return base.runState().hasFailed(baseEntry) || candidate.runState().hasFailed(candidateEntry);
    }

    @Override
    public Duration expected() {
        return expected;
    }

    @Override
    public void measure(TimeLimit deadline) throws IOException, InterruptedException {
        NextHeat heat = nextHeat.get();
        int number = heat.number();
        long seed = heat.seed();
        long began = System.nanoTime();
        var starters = List.of(
                new Heat.Starter(baseEntry, base.launcher()), new Heat.Starter(candidateEntry, candidate.launcher()));
        Optional<List<ForkRecord>> together = Optional.empty();
        if (canTakeTurns()) {
            together = Heat.run(starters, number, heats(), seed, deadline);
            disturbed = together.isEmpty();
        }
        List<ForkRecord> forks =
                together.isPresent() ? together.get() : oneAfterTheOther(starters, number, seed, deadline);
        expected = Duration.ofNanos(System.nanoTime() - began);
        if (heats() > 0 && forks.stream().anyMatch(ForkRecord::ranOutOfTime)) {
            // A cold pair would only spoil the warm ones.
            return;
        }
        save(base, new HeatRecord(number, List.of(forks.getFirst()), heat.name()));
        save(candidate, new HeatRecord(number, List.of(forks.getLast()), heat.name()));
    }

    static void save(CheckedVersion side, HeatRecord heat) throws IOException {
        side.runState().add(heat);
        side.listener().finished(heat);
    }

    private boolean canTakeTurns() {
        long memory = candidate.launcher().machine().memory();
        return !disturbed
                && candidateEntry.pairing() == Pairing.LOCKSTEP
                && MemoryBudget.forksAlive(
                                candidateEntry.jvmArgs(),
                                candidateEntry.memoryOfChildren(),
                                candidate.catalog().maxHeap(),
                                memory)
                        >= 2;
    }

    /** Neighbours in time are still a pair, if a noisier one. */
    private List<ForkRecord> oneAfterTheOther(List<Heat.Starter> starters, int number, long seed, TimeLimit deadline)
            throws IOException, InterruptedException {
        boolean baseFirst = new SplittableRandom(seed).nextBoolean();
        var forks = new ArrayList<ForkRecord>();
        for (Heat.Starter starter : baseFirst ? starters : starters.reversed()) {
            TimeLimit own = forks.isEmpty() ? TimeLimit.in(deadline.left().dividedBy(2)) : deadline;
            ForkRecord fork = Heat.run(List.of(starter), number, heats(), seed, own)
                    .orElseThrow()
                    .getFirst();
            boolean unplanned = candidateEntry.pairing() == Pairing.LOCKSTEP;
            forks.add(
                    unplanned
                            ? fork.withWarning(
                                    disturbed
                                            ? Heat.BUSY_WHILE_WAITING
                                            : "measured in whole forks: two do not fit in memory")
                            : fork);
        }
        return baseFirst ? forks : forks.reversed();
    }
}
