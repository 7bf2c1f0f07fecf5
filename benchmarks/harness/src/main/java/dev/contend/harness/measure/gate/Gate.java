package dev.contend.harness.measure.gate;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.analysis.stats.RepeatedLooks;
import dev.contend.harness.measure.impact.Impact;
import dev.contend.harness.measure.lockstep.BudgetScheduler;
import dev.contend.harness.measure.lockstep.Heat;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.measure.profile.RegressionProfiler;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.input.InputException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spends a budget of time on pairs of forks: first a few for every benchmark, then more for those still undecided. */
public final class Gate {
    /** Enough to confirm or clear a large slowdown, without starving the benchmarks that have had no look yet. */
    private static final int EARLY_PAIRS_OF_A_SUSPECT = 5;

    /** Without a firm budget, one in so many parts of the first look's time is added for the benchmarks left open. */
    private static final int SHARE_AFTER_FIRST_LOOK = 4;

    /** At most one in so many parts of the budget is kept back to explain regressions. */
    private static final int SHARE_TO_EXPLAIN = 3;

    /** How far to go. */
    public enum Goal {
        /** One regression is enough, once every benchmark has had a first look. */
        ANY_REGRESSION,
        VERDICTS,
        VERDICTS_AND_CAUSES
    }

    private final CheckedVersion base;
    private final CheckedVersion candidate;
    private final Policy policy;
    private final String id;
    private final long seed;
    private final Duration budget;
    private TimeLimit deadline;

    /** In the order of the first look. */
    private final Map<ResultKey, PairedBenchmark> pairedBenchmarks = new LinkedHashMap<>();

    private final List<ResultKey> unaffected = new ArrayList<>();
    private final List<PlanEntry> added = new ArrayList<>();
    private final Map<ResultKey, PlanEntry> removed = new LinkedHashMap<>();
    private @Nullable Comparison interim;

    /**
     * Pairs up the two sides' benchmarks.
     *
     * @param impacts of the change, on those benchmarks that are to be compared
     * @param id sets this check's heats apart from those of any other
     * @param deadline no pair is begun that would end after it
     */
    public Gate(
            CheckedVersion base,
            CheckedVersion candidate,
            Map<ResultKey, Impact> impacts,
            Policy policy,
            String id,
            long seed,
            TimeLimit deadline) {
        this.base = base;
        this.candidate = candidate;
        this.policy = policy;
        this.id = id;
        this.seed = seed;
        this.deadline = deadline;
        budget = deadline.left();
        base.plan().entries().forEach(entry -> removed.put(entry.key(), entry));
        var entries = new ArrayList<>(candidate.plan().entries());
        // So that a budget that is too short does not always miss the same ones.
        Collections.shuffle(entries, new Random(seed));
        entries.sort(Comparator.comparing(
                entry -> impacts.getOrDefault(entry.key(), Impact.NONE).level()));
        for (PlanEntry entry : entries) {
            PlanEntry old = removed.remove(entry.key());
            Impact impact = impacts.get(entry.key());
            boolean resumed = old != null && base.runState().forksOf(old) > 0;
            if (old == null || (impact == null && !resumed)) {
                added.add(entry);
            } else if (Impact.NONE.equals(impact) && !resumed) {
                unaffected.add(entry.key());
            } else {
                pairedBenchmarks.put(entry.key(), new PairedBenchmark(base, old, candidate, entry, this::nextHeat));
            }
        }
        if (pairedBenchmarks.isEmpty() && unaffected.isEmpty()) {
            throw new InputException(
                    "The two versions have no selected benchmark in common that is not ignored, so there is nothing to check.");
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
    public Comparison decide(boolean firm, Goal goal) throws IOException, InterruptedException {
        long began = System.nanoTime();
        TimeLimit ofFirstLook = firm ? deadline : TimeLimit.never();
        for (PairedBenchmark pairedBenchmark : pairedBenchmarks.values()) {
            if (firm && goal == Goal.VERDICTS_AND_CAUSES && isEnough(goal)) {
                break;
            }
            BudgetScheduler.inRounds(List.of(pairedBenchmark), _ -> 1, ofFirstLook);
            // Where the time will not do for both, a verdict on a suspect is worth more than another first look.
            Map<PairedBenchmark, BudgetScheduler.Need> worse = lookingWorse();
            if (!ofFirstLook.allows(timeForPairs(each -> each.heats() == 0)
                    .plus(timeForPairs(worse::containsKey).multipliedBy(EARLY_PAIRS_OF_A_SUSPECT)))) {
                BudgetScheduler.untilSettled(this::lookingWorse, ofFirstLook);
            }
        }
        tryAdded(ofFirstLook);
        BudgetScheduler.untilSettled(this::suspects, ofFirstLook);
        Duration more = Duration.ofNanos(System.nanoTime() - began).dividedBy(SHARE_AFTER_FIRST_LOOK);
        if (!firm && !deadline.allows(more)) {
            deadline = TimeLimit.in(more);
        }
        List<PairedBenchmark> lookWorse = open().entrySet().stream()
                .filter(each -> each.getValue() == BudgetScheduler.Need.HIGH)
                .map(Map.Entry::getKey)
                .toList();
        for (Collection<PairedBenchmark> some : List.of(lookWorse, pairedBenchmarks.values())) {
            BudgetScheduler.inRounds(some, each -> isEnough(goal) ? 0 : each.leastPairs(), deadline);
        }
        BudgetScheduler.untilSettled(() -> isEnough(goal) ? Map.of() : open(), deadline);
        Comparison comparison = withTheUnmeasured(compare());
        return goal == Goal.VERDICTS_AND_CAUSES
                ? RegressionProfiler.explain(
                        comparison, regressed().map(PairedBenchmark::pair).toList(), seed, deadline, firm)
                : comparison;
    }

    /** Whether to leave the open verdicts as they are, for the sake of the regressions found. */
    private boolean isEnough(Goal goal) {
        if (goal == Goal.VERDICTS || regressed().findAny().isEmpty()) {
            return false;
        }
        Duration toExplain = regressed()
                .map(each -> each.expected().multipliedBy(RegressionProfiler.USUAL_PAIRS))
                .reduce(timeForPairs(_ -> true).dividedBy(pairedBenchmarks.size()), Duration::plus);
        return goal == Goal.ANY_REGRESSION
                || !deadline.allows(Collections.min(List.of(toExplain, budget.dividedBy(SHARE_TO_EXPLAIN))));
    }

    /** The worst first. */
    private Stream<PairedBenchmark> regressed() {
        return interim().with(Verdict.REGRESSED).stream()
                .map(each -> requireNonNull(pairedBenchmarks.get(each.key())))
                .distinct();
    }

    /** For one pair of each of these, by the average so far. */
    private Duration timeForPairs(Predicate<PairedBenchmark> which) {
        double eachPair = pairedBenchmarks.values().stream()
                .filter(pairedBenchmark -> pairedBenchmark.heats() > 0)
                .mapToLong(pairedBenchmark -> pairedBenchmark.expected().toNanos())
                .average()
                .orElse(0);
        return Duration.ofNanos(Math.round(eachPair)
                * pairedBenchmarks.values().stream().filter(which).count());
    }

    /** Those that look much slower, or have failed on fewer than their least pairs. */
    private Map<PairedBenchmark, BudgetScheduler.Need> suspects() {
        var suspects = new LinkedHashMap<PairedBenchmark, BudgetScheduler.Need>();
        for (MetricVerdict metricVerdict : interim().judgements()) {
            PairedBenchmark pairedBenchmark = pairedBenchmarks.get(metricVerdict.key());
            if (pairedBenchmark != null && pairedBenchmark.heats() < pairsOwedTo(metricVerdict, pairedBenchmark)) {
                suspects.put(pairedBenchmark, BudgetScheduler.Need.HIGH);
            }
        }
        return suspects;
    }

    /** The suspects, and for as many pairs those that look slower than their threshold. */
    private Map<PairedBenchmark, BudgetScheduler.Need> lookingWorse() {
        Map<PairedBenchmark, BudgetScheduler.Need> worse = open();
        worse.entrySet()
                .removeIf(each -> each.getValue() != BudgetScheduler.Need.HIGH
                        || each.getKey().heats() >= EARLY_PAIRS_OF_A_SUSPECT);
        worse.putAll(suspects());
        return worse;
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
        PairAllocation.needs(
                        interim(),
                        key -> requireNonNull(pairedBenchmarks.get(key)).heats())
                .forEach((key, need) -> open.put(pairedBenchmarks.get(key), need));
        return open;
    }

    /** A new benchmark has nothing to be compared with, but one fork shows whether it fails. */
    private void tryAdded(TimeLimit until) throws IOException, InterruptedException {
        for (PlanEntry entry : added) {
            if (candidate.runState().forksOf(entry) == 0
                    && !candidate.runState().hasFailed(entry)
                    && BudgetScheduler.fits(entry.estimate(), until)) {
                PairedBenchmark.NextHeat heat = nextHeat();
                var forks = Heat.run(List.of(candidate.starter(entry)), heat.number(), 0, heat.seed(), until);
                candidate.save(new HeatRecord(heat.number(), forks.orElseThrow(), null));
            }
        }
    }

    private Comparison interim() {
        if (interim == null) {
            interim = ResultComparator.interim(base.source(), candidate.source(), policy);
        }
        return interim;
    }

    private Comparison compare() {
        if (!pairedBenchmarks.isEmpty()
                && pairedBenchmarks.values().stream().allMatch(pairedBenchmark -> pairedBenchmark.heats() == 0)) {
            throw tooShort();
        }
        return ResultComparator.compare(base.source(), candidate.source(), policy, unaffected);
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
        // Half as much again, for the pairs that follow a first look.
        Duration needed = timeForPairs(_ -> true).multipliedBy(3).dividedBy(2);
        return "The budget did not reach every benchmark. Give --budget " + (needed.toMinutes() + 1)
                + "m, or none; or split the work into "
                + Math.max(2, Math.ceilDiv(needed.toMillis(), Math.max(1, budget.toMillis())))
                + " times as many parts with --shard.";
    }

    private PairedBenchmark.NextHeat nextHeat() {
        interim = null;
        int number =
                Math.max(base.runState().nextHeatNumber(), candidate.runState().nextHeatNumber());
        return new PairedBenchmark.NextHeat(
                number, ForkScore.SHARED_HEAT + id + "/" + number, new SplittableRandom(seed + number).nextLong());
    }
}
