package dev.contend.harness.measure.lockstep;

import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.run.Pairing;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** One benchmark as two versions have it. Each run is a fork of each, in lockstep where that can be done. */
public final class ForkPair {
    private final Heat.Starter base;
    private final Heat.Starter candidate;
    private boolean disturbed;
    private Duration expected;

    public ForkPair(Heat.Starter base, Heat.Starter candidate) {
        this.base = base;
        this.candidate = candidate;
        expected = base.entry().estimate().plus(candidate.entry().estimate());
    }

    public Heat.Starter base() {
        return base;
    }

    public Heat.Starter candidate() {
        return candidate;
    }

    /** The time of the last run, or else the plan's estimate. */
    public Duration expected() {
        return expected;
    }

    /** Returns the base's fork and then the candidate's. */
    public List<ForkRecord> run(int number, int round, long seed, TimeLimit deadline)
            throws IOException, InterruptedException {
        long began = System.nanoTime();
        Optional<List<ForkRecord>> together = Optional.empty();
        if (canTakeTurns()) {
            together = Heat.run(List.of(base, candidate), number, round, seed, deadline);
            disturbed = together.isEmpty();
        }
        List<ForkRecord> forks =
                together.isPresent() ? together.get() : oneAfterTheOther(number, round, seed, deadline);
        expected = Duration.ofNanos(System.nanoTime() - began);
        return forks;
    }

    private boolean canTakeTurns() {
        PlanEntry entry = candidate.entry();
        ForkLauncher launcher = candidate.launcher();
        return !disturbed
                && entry.pairing() == Pairing.LOCKSTEP
                && MemoryBudget.forksAlive(
                                entry.jvmArgs(),
                                entry.memoryOfChildren(),
                                launcher.catalog().maxHeap(),
                                launcher.machine().memory())
                        >= 2;
    }

    /** Neighbours in time are still a pair, if a noisier one. */
    private List<ForkRecord> oneAfterTheOther(int number, int round, long seed, TimeLimit deadline)
            throws IOException, InterruptedException {
        boolean baseFirst = new SplittableRandom(seed).nextBoolean();
        var forks = new ArrayList<ForkRecord>();
        for (Heat.Starter starter : baseFirst ? List.of(base, candidate) : List.of(candidate, base)) {
            TimeLimit own = forks.isEmpty() ? TimeLimit.in(deadline.left().dividedBy(2)) : deadline;
            ForkRecord fork = Heat.run(List.of(starter), number, round, seed, own)
                    .orElseThrow()
                    .getFirst();
            boolean unplanned = candidate.entry().pairing() == Pairing.LOCKSTEP;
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
