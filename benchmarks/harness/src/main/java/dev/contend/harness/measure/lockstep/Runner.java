package dev.contend.harness.measure.lockstep;

import dev.contend.harness.analysis.stats.Ranking;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.plan.Budget;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Versus;
import dev.contend.harness.model.run.Pairing;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Runs the forks that a run state still lacks, and then more for the cases that are open.
 *
 * <p>It goes through all the cases once for each round. So a case's forks meet the machine at different times, and a
 * run that is cut short has something for every case.
 */
public final class Runner {
    private static final String TOO_MANY_ALIVE =
            "not all contenders fit in memory at once, so they were not all paired; limit the heap with --jvm-args=-Xmx";

    /** A score is known well enough when its interval is within this share of it. */
    private static final double PRECISION = 0.15;

    /** For a case whose cores moved, so that no two of its forks were at one distance. */
    private static final int SPARE_HEATS = 3;

    private final Plan plan;
    private final Catalog catalog;
    private final ForkLauncher launcher;
    private final long seed;
    private final IdentityHashMap<Catalog, ForkLauncher> launchersOfVms = new IdentityHashMap<>();

    /** Told of each heat when it has ended and is in the run state. No fork is alive during the call. */
    public interface Listener {
        void finished(HeatRecord heat) throws IOException;
    }

    /** The seed decides every order: of whole forks, and of the turns within a heat. */
    public Runner(Plan plan, Catalog catalog, ForkLauncher launcher, long seed) {
        this.plan = plan;
        this.catalog = catalog;
        this.launcher = launcher;
        this.seed = seed;
    }

    /** Without a budget, measures the plan's forks, and more only where too few of them count. */
    public void complete(RunState runState, @Nullable Budget budget, Listener listener)
            throws IOException, InterruptedException {
        for (Catalog vm : plan.vms().values()) {
            launchersOfVms.put(vm, launcher.derive("vm" + (launchersOfVms.size() + 1), vm));
        }
        var cases = new ArrayList<Rivals>();
        plan.cases().forEach(entries -> cases.add(new Rivals(entries, cases.size(), runState, listener)));
        TimeLimit deadline = budget == null ? TimeLimit.never() : TimeLimit.in(budget.time());
        BudgetScheduler.inRounds(cases, _ -> 1, TimeLimit.never());
        BudgetScheduler.inRounds(
                cases, Rivals::leastHeats, budget != null && budget.isFirm() ? deadline : TimeLimit.never());
        if (budget != null) {
            BudgetScheduler.untilSettled(() -> open(cases, runState.results()), deadline);
        } else {
            BudgetScheduler.inRounds(
                    cases, each -> each.lacksAnInterval() ? each.leastHeats() + SPARE_HEATS : 0, deadline);
        }
    }

    private Map<Rivals, BudgetScheduler.Need> open(List<Rivals> cases, Results results) {
        Map<ResultKey, List<Result>> byCase = plan.arrange(results).byCase();
        Versus versus = plan.rivalry();
        var open = new LinkedHashMap<Rivals, BudgetScheduler.Need>();
        for (Rivals rivals : cases) {
            List<Result> contenders =
                    byCase.getOrDefault(versus.caseOf(rivals.entries.getFirst().key()), List.of());
            needOf(contenders).ifPresent(need -> open.put(rivals, need));
        }
        return open;
    }

    /** Empty for a case that is settled. */
    static Optional<BudgetScheduler.Need> needOf(List<Result> contenders) {
        var ranking = Ranking.of(contenders);
        if (contenders.stream().anyMatch(Result::isSimulated)) {
            return Optional.empty();
        }
        double widest = ranking.places().stream()
                .map(place -> place.primary().estimate())
                .mapToDouble(score -> score.hasInterval() ? score.high() / score.value() : Double.POSITIVE_INFINITY)
                .max()
                .orElse(1);
        if (ranking.isDisturbed() || widest > 2) {
            return Optional.of(BudgetScheduler.Need.HIGH);
        }
        if (widest > 1 + PRECISION || !ranking.undecided().isEmpty()) {
            return Optional.of(BudgetScheduler.Need.MEDIUM);
        }
        return ranking.places().stream()
                        .skip(1)
                        .allMatch(place -> place.behind().isSettled())
                ? Optional.empty()
                : Optional.of(BudgetScheduler.Need.LOW);
    }

    /** The contenders of one case. */
    private final class Rivals implements BudgetScheduler.Case {
        private final List<PlanEntry> entries;
        private final int index;
        private final RunState runState;
        private final Listener listener;
        private Duration expected;
        private boolean unpairable;

        Rivals(List<PlanEntry> entries, int index, RunState runState, Listener listener) {
            this.entries = entries;
            this.index = index;
            this.runState = runState;
            this.listener = listener;
            expected = Plan.estimateOfHeat(entries);
        }

        int leastHeats() {
            return entries.stream().mapToInt(PlanEntry::forks).max().orElseThrow();
        }

        boolean lacksAnInterval() {
            List<ResultKey> keys = entries.stream().map(PlanEntry::key).toList();
            return leastHeats() > 1
                    && runState.results().all().stream()
                            .filter(result -> keys.contains(result.key()))
                            .flatMap(result -> result.primary().stream())
                            .anyMatch(score -> score.forks().size() < 2);
        }

        @Override
        public int heats() {
            return entries.stream()
                    .filter(entry -> !runState.hasFailed(entry))
                    .mapToInt(runState::forksOf)
                    .min()
                    .orElse(0);
        }

        @Override
        public boolean hasFailed() {
            return entries.stream().allMatch(runState::hasFailed);
        }

        @Override
        public Duration expected() {
            return expected;
        }

        /** The deadline ends no warm-up: the last heat showed that one fits, and a cold fork would spoil the warm ones. */
        @Override
        public void measure(TimeLimit deadline) throws IOException, InterruptedException {
            long began = System.nanoTime();
            int round = heats();
            // Seeded anew for each, so that a resumed run takes the orders that an unbroken one would have.
            var order = new Random(new SplittableRandom(seed + ((long) round << 32) + index).nextLong());
            unpairable = unpairable || !runAsPlanned(round, order);
            if (unpairable) {
                runInHeatsOf(1, Optional.of(Heat.BUSY_WHILE_WAITING), round, order);
            }
            expected = Duration.ofNanos(System.nanoTime() - began);
        }

        private boolean runAsPlanned(int round, Random order) throws IOException, InterruptedException {
            PlanEntry first = entries.getFirst();
            if (first.pairing() == Pairing.FORKS) {
                return runInHeatsOf(1, Optional.empty(), round, order);
            }
            int fit = entries.stream()
                    .mapToInt(entry -> MemoryBudget.forksAlive(
                            entry.jvmArgs(),
                            entry.memoryOfChildren(),
                            plan.vmOf(entry).orElse(catalog).maxHeap(),
                            launcher.machine().memory()))
                    .min()
                    .orElseThrow();
            int heats = Math.ceilDiv(entries.size(), fit);
            return runInHeatsOf(
                    Math.ceilDiv(entries.size(), heats),
                    heats > 1 ? Optional.of(TOO_MANY_ALIVE) : Optional.empty(),
                    round,
                    order);
        }

        /** False if a heat had to be thrown away because a waiting fork disturbed it. */
        private boolean runInHeatsOf(int size, Optional<String> warning, int round, Random order)
                throws IOException, InterruptedException {
            var waiting = new ArrayList<>(entries);
            Collections.shuffle(waiting, order);
            waiting.removeIf(entry -> !runState.needs(entry, round));
            while (!waiting.isEmpty()) {
                var starters = waiting.stream()
                        .limit(size)
                        .map(entry -> new Heat.Starter(
                                entry, plan.vmOf(entry).map(launchersOfVms::get).orElse(launcher)))
                        .toList();
                int number = runState.nextHeatNumber();
                Optional<List<ForkRecord>> forks =
                        Heat.run(starters, number, round, order.nextLong(), TimeLimit.never());
                if (forks.isEmpty()) {
                    return false;
                }
                var finished = new HeatRecord(
                        number,
                        forks.get().stream()
                                .map(fork -> warning.map(fork::withWarning).orElse(fork))
                                .toList(),
                        null);
                runState.add(finished);
                listener.finished(finished);
                waiting.removeIf(entry -> !runState.needs(entry, round));
            }
            return true;
        }
    }
}
