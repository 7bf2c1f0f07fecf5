package dev.contend.harness.measure.gate;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.analysis.stats.RepeatedLooks;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.lockstep.BudgetScheduler;
import dev.contend.harness.measure.lockstep.Heat;
import dev.contend.harness.measure.lockstep.RunState;
import dev.contend.harness.measure.lockstep.Runner;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.input.InputException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Spends a budget of time on pairs of forks: first a few for every benchmark, then more for those still undecided. */
public final class Gate {
    /** Enough to confirm or clear a large slowdown, without starving the benchmarks that have had no look yet. */
    private static final int EARLY_PAIRS_OF_A_SUSPECT = 5;

    /** Without a firm budget, one in so many parts of the first look's time is added for the benchmarks left open. */
    private static final int SHARE_AFTER_FIRST_LOOK = 4;

    private final CheckedVersion base;
    private final CheckedVersion candidate;
    private final Policy policy;
    private final String id;
    private final long seed;
    private final Duration budget;
    private TimeLimit deadline;
    private final Map<ResultKey, PairedBenchmark> pairedBenchmarks = new LinkedHashMap<>();
    private final List<PlanEntry> added = new ArrayList<>();
    private final Map<ResultKey, PlanEntry> removed = new LinkedHashMap<>();

    /**
     * Pairs up the two sides' benchmarks.
     *
     * @param id sets this check's heats apart from those of any other
     * @param deadline no pair is begun that would end after it
     */
    public Gate(
            CheckedVersion base, CheckedVersion candidate, Policy policy, String id, long seed, TimeLimit deadline) {
        this.base = base;
        this.candidate = candidate;
        this.policy = policy;
        this.id = id;
        this.seed = seed;
        this.deadline = deadline;
        budget = deadline.left();
        base.plan().entries().forEach(entry -> removed.put(entry.key(), entry));
        for (PlanEntry entry : candidate.plan().entries()) {
            PlanEntry old = removed.remove(entry.key());
            if (old == null) {
                added.add(entry);
            } else {
                pairedBenchmarks.put(entry.key(), new PairedBenchmark(base, old, candidate, entry, this::nextHeat));
            }
        }
    }

    public static void requireTimeForAPair(Plan plan, Duration time) {
        if (plan.entries().stream()
                .noneMatch(entry ->
                        BudgetScheduler.MARGIN * 2 * (double) entry.estimate().toNanos() < (double) time.toNanos())) {
            throw tooShort();
        }
    }

    private static InputException tooShort() {
        return new InputException(
                "--budget is too short for even one pair of forks. Raise it, or shorten them with --turn.");
    }

    /**
     * Measures until every verdict is in, or the time is spent.
     *
     * @param firm whether the deadline may end the first look at everything too
     */
    public Comparison decide(boolean firm) throws IOException, InterruptedException {
        long began = System.nanoTime();
        TimeLimit ofFirstLook = firm ? deadline : TimeLimit.never();
        // So that a budget that is too short does not always miss the same ones.
        var shuffled = new ArrayList<>(pairedBenchmarks.values());
        Collections.shuffle(shuffled, new Random(seed));
        for (PairedBenchmark pairedBenchmark : shuffled) {
            BudgetScheduler.inRounds(List.of(pairedBenchmark), _ -> 1, ofFirstLook);
            BudgetScheduler.untilSettled(this::suspects, ofFirstLook);
        }
        tryAdded(ofFirstLook);
        Duration more = Duration.ofNanos(System.nanoTime() - began).dividedBy(SHARE_AFTER_FIRST_LOOK);
        if (!firm && !deadline.allows(more)) {
            deadline = TimeLimit.in(more);
        }
        List<PairedBenchmark> lookWorse = open().entrySet().stream()
                .filter(each -> each.getValue() == BudgetScheduler.Need.HIGH)
                .map(Map.Entry::getKey)
                .toList();
        BudgetScheduler.inRounds(lookWorse, PairedBenchmark::leastPairs, deadline);
        BudgetScheduler.inRounds(shuffled, PairedBenchmark::leastPairs, deadline);
        BudgetScheduler.untilSettled(this::open, deadline);
        return withTheUnmeasured(compare());
    }

    /** Those that look much slower, or have failed on fewer than their least pairs. */
    private Map<PairedBenchmark, BudgetScheduler.Need> suspects() {
        var suspects = new LinkedHashMap<PairedBenchmark, BudgetScheduler.Need>();
        if (pairedBenchmarks.values().stream().anyMatch(pairedBenchmark -> pairedBenchmark.heats() > 0)) {
            for (MetricVerdict metricVerdict : interim().judgements()) {
                PairedBenchmark pairedBenchmark = pairedBenchmarks.get(metricVerdict.key());
                if (pairedBenchmark != null && pairedBenchmark.heats() < pairsOwedTo(metricVerdict, pairedBenchmark)) {
                    suspects.put(pairedBenchmark, BudgetScheduler.Need.HIGH);
                }
            }
        }
        return suspects;
    }

    private static int pairsOwedTo(MetricVerdict metricVerdict, PairedBenchmark pairedBenchmark) {
        return switch (metricVerdict.verdict()) {
            case REGRESSED -> pairedBenchmark.leastPairs();
            case UNMEASURED -> metricVerdict.outlook() == null ? 0 : EARLY_PAIRS_OF_A_SUSPECT;
            default -> 0;
        };
    }

    /** Whether every benchmark that could be measured has been. */
    public boolean reachedAll() {
        return pairedBenchmarks.values().stream()
                .allMatch(pairedBenchmark -> pairedBenchmark.heats() > 0 || pairedBenchmark.hasFailed());
    }

    /** Gives every benchmark the same number of pairs, as many as there is time for. */
    public Comparison spendEvenly() throws IOException, InterruptedException {
        BudgetScheduler.inRounds(pairedBenchmarks.values(), _ -> RepeatedLooks.MOST, deadline);
        return withTheUnmeasured(compare());
    }

    private Map<PairedBenchmark, BudgetScheduler.Need> open() {
        var open = new LinkedHashMap<PairedBenchmark, BudgetScheduler.Need>();
        PairAllocation.needs(interim()).forEach((key, need) -> {
            if (pairedBenchmarks.containsKey(key)) {
                open.put(pairedBenchmarks.get(key), need);
            }
        });
        return open;
    }

    /** A new benchmark has nothing to be compared with, but one fork shows whether it fails. */
    private void tryAdded(TimeLimit until) throws IOException, InterruptedException {
        for (PlanEntry entry : added) {
            if (candidate.runState().forksOf(entry) == 0
                    && !candidate.runState().hasFailed(entry)
                    && BudgetScheduler.fits(entry.estimate(), until)) {
                PairedBenchmark.NextHeat heat = nextHeat();
                var forks = Heat.run(
                        List.of(new Heat.Starter(entry, candidate.launcher())), heat.number(), 0, heat.seed(), until);
                PairedBenchmark.save(candidate, new HeatRecord(heat.number(), forks.orElseThrow(), null));
            }
        }
    }

    private Comparison interim() {
        return ResultComparator.interim(base.source(), candidate.source(), policy);
    }

    private Comparison compare() {
        if (pairedBenchmarks.values().stream().allMatch(pairedBenchmark -> pairedBenchmark.heats() == 0)) {
            throw tooShort();
        }
        return ResultComparator.compare(base.source(), candidate.source(), policy);
    }

    private Comparison withTheUnmeasured(Comparison measured) {
        Set<ResultKey> judged =
                measured.judgements().stream().map(MetricVerdict::key).collect(Collectors.toSet());
        Comparison comparison = measured;
        for (PlanEntry entry : candidate.plan().entries()) {
            if (!judged.contains(entry.key())) {

                comparison =
                        comparison.plusUnmeasured(entry.key(), Verdict.UNMEASURED, "not reached within the budget");
            }
        }
        for (ResultKey key : removed.keySet()) {
            comparison = comparison.plusUnmeasured(key, Verdict.REMOVED, "");
        }
        return reachedAll() ? comparison : comparison.plusNote(whatWouldDo());
    }

    private String whatWouldDo() {
        double eachPair = pairedBenchmarks.values().stream()
                .filter(pairedBenchmark -> pairedBenchmark.heats() > 0)
                .mapToLong(pairedBenchmark -> pairedBenchmark.expected().toNanos())
                .average()
                .orElseThrow();
        // Half as much again, for the pairs that follow a first look.
        var needed = Duration.ofNanos((long) (1.5 * eachPair * pairedBenchmarks.size()));
        return "The budget did not reach every benchmark. Give --budget " + (needed.toMinutes() + 1)
                + "m, or none; or split the work into "
                + Math.max(2, Math.ceilDiv(needed.toMillis(), Math.max(1, budget.toMillis())))
                + " times as many parts with --shard.";
    }

    private PairedBenchmark.NextHeat nextHeat() {
        int number =
                Math.max(base.runState().nextHeatNumber(), candidate.runState().nextHeatNumber());
        return new PairedBenchmark.NextHeat(
                number, ForkScore.SHARED_HEAT + id + "/" + number, new SplittableRandom(seed + number).nextLong());
    }

    /** One of the two versions: what it is to measure, how to start its forks, and what they have scored. */
    public record CheckedVersion(
            String name,
            Plan plan,
            Catalog catalog,
            ForkLauncher launcher,
            RunState runState,
            Runner.Listener listener) {
        Source source() {
            return new Source(name, runState.results().all(), null, null, List.of());
        }
    }
}
