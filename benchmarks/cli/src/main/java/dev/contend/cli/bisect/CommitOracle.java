package dev.contend.cli.bisect;

import static java.util.Objects.requireNonNull;

import dev.contend.cli.check.CheckPlan;
import dev.contend.cli.check.CheckRun;
import dev.contend.cli.check.Versions;
import dev.contend.cli.common.BuiltInSuites;
import dev.contend.cli.common.Interruption;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.run.ValidatedPlan;
import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.analysis.stats.RepeatedLooks;
import dev.contend.harness.measure.bisect.Bisection;
import dev.contend.harness.measure.bisect.Bisection.Range;
import dev.contend.harness.measure.bisect.Bisection.Step;
import dev.contend.harness.measure.bisect.Witness;
import dev.contend.harness.measure.bisect.Witness.Finding;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.git.Git;
import dev.contend.harness.measure.impact.BenchmarkOverlay;
import dev.contend.harness.measure.impact.ClassLoadProbe;
import dev.contend.harness.measure.impact.Impact;
import dev.contend.harness.measure.lockstep.BudgetScheduler;
import dev.contend.harness.measure.lockstep.ForkPair;
import dev.contend.harness.measure.lockstep.Heat;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.os.MachineLock;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Builds the commits that a bisection asks about, and measures the witness on them. */
final class CommitOracle implements Bisection.Oracle {
    /** What the steps leave of a budget for the confirmation. */
    private static final int SHARE_TO_CONFIRM = 4;

    private final BisectFlow flow;
    private final Terminal terminal;
    private final RunOptions options;
    private final ValidatedPlan badEnd;
    private final Witness witness;

    /** Whether the good end lacks the witness. Then all run the bad end's, since an early draft may do other work. */
    private final boolean allBorrow;

    private final Path out;
    private final Machine machine;
    private final Duration toConfirm;
    private final Map<String, CheckPlan.Side> built = new HashMap<>();
    private final Map<Range, Comparison> confirmed = new HashMap<>();
    private TimeLimit deadline;
    private int steps;
    private int confirmations;

    CommitOracle(BisectFlow flow, RunOptions options, CheckPlan ends, Witness witness, Path out, TimeLimit deadline)
            throws InterruptedException {
        this.flow = flow;
        this.options = options;
        this.witness = witness;
        this.out = out;
        this.deadline = deadline;
        terminal = flow.terminal();
        badEnd = ends.candidate().run().keeping(this::isWitness);
        allBorrow = ends.borrowed().contains(witness.key());
        machine = badEnd.placing(Machine.current());
        toConfirm = Objects.requireNonNullElse(options.get(RunOption.BUDGET), Duration.ZERO)
                .dividedBy(SHARE_TO_CONFIRM);
    }

    private boolean isWitness(PlanEntry entry) {
        return entry.key().equals(witness.key());
    }

    @Override
    public boolean hasTimeToJudge() {
        return BudgetScheduler.fits(
                Plan.estimateOfHeat(badEnd.plan().entries()).multipliedBy(4), deadline.plus(toConfirm.negated()));
    }

    @Override
    public Step judge(String commit, Range range, double errorRate) throws IOException, InterruptedException {
        steps++;
        Finding finding = find(commit, range, errorRate);
        terminal.tell("Step " + steps + ": " + Git.abbreviate(commit) + " is "
                + finding.step().name().toLowerCase(Locale.ROOT) + ": " + finding.grounds());
        return finding.step();
    }

    private Finding find(String commit, Range range, double errorRate) throws IOException, InterruptedException {
        CheckPlan.Side side;
        try {
            side = side(commit);
        } catch (InputException e) {
            return new Finding(Step.UNTESTABLE, String.valueOf(e.getMessage()));
        }
        CheckPlan.Side good = side(range.good());
        CheckPlan.Side bad = side(range.bad());
        Path logs = out.resolve("steps").resolve(String.valueOf(steps));
        try (var _ = MachineLock.acquire(terminal::tell);
                var goodLauncher = new ForkLauncher(good.run().catalog(), options, machine, logs.resolve("good"));
                var launcher = new ForkLauncher(side.run().catalog(), options, machine, logs.resolve("new"));
                var _ = new Interruption(List.of(goodLauncher, launcher), () -> terminal.tell("Stopped."))) {
            for (CheckPlan.Side end : List.of(good, bad)) {
                if (CheckPlan.of(end, side)
                        .impacts(flow.given().check().measuresAll(), new ClassLoadProbe(launcher, deadline))
                        .containsValue(Impact.NONE)) {
                    return new Finding(
                            end.equals(good) ? Step.GOOD : Step.BAD,
                            "the benchmark runs the same code as in " + Git.abbreviate(requireNonNull(end.commit())));
                }
            }
            return witness.test(
                    new ForkPair(starter(good, goodLauncher), starter(side, launcher)),
                    errorRate,
                    options.value(RunOption.SEED) + (long) steps * RepeatedLooks.MOST,
                    deadline.plus(toConfirm.negated()));
        }
    }

    private static Heat.Starter starter(CheckPlan.Side side, ForkLauncher launcher) {
        return new Heat.Starter(side.run().plan().entries().getFirst(), launcher);
    }

    /** A commit that lacks the witness runs that of the bad end. */
    private CheckPlan.Side side(String commit) throws IOException, InterruptedException {
        if (!built.containsKey(commit)) {
            long began = System.nanoTime();
            RunOptions own;
            try {
                own = Versions.at(commit, "the commit", flow.given().check(), options, terminal::tell);
            } finally {
                // As in a check, builds come on top of the budget.
                deadline = deadline.plus(Duration.ofNanos(System.nanoTime() - began));
            }
            ValidatedPlan run = ValidatedPlan.ofOlder(own, BuiltInSuites.get(), machine)
                    .forCheck()
                    .keeping(this::isWitness);
            if (allBorrow || run.plan().entries().isEmpty()) {
                run = new ValidatedPlan(
                        run.options(), BenchmarkOverlay.over(run.catalog(), badEnd.catalog()), badEnd.plan());
            }
            built.put(commit, new CheckPlan.Side(run, commit, false));
        }
        return requireNonNull(built.get(commit));
    }

    @Override
    public boolean confirms(Range range) throws IOException, InterruptedException {
        CheckPlan plan = CheckPlan.of(side(range.good()), side(range.bad()));
        terminal.tell("Checking " + Git.abbreviate(range.bad()) + " against " + Git.abbreviate(range.good()) + ".");
        // No rule of the project's applies: it has chosen the witness already.
        var policy = new Policy(
                witness.threshold(),
                witness.metric().equals(Metric.PRIMARY) ? List.of() : List.of(witness.metric()),
                false,
                flow.given().settings().policy().forkNoise(),
                List.of());
        boolean firm = options.has(RunOption.BUDGET);
        Comparison comparison;
        try {
            comparison = new CheckRun(plan, policy, Machine.current(), terminal)
                    .run(
                            new CheckRun.Request(
                                    out.resolve("confirmations").resolve(String.valueOf(++confirmations)),
                                    false,
                                    flow.given().check().measuresAll(),
                                    flow.given().check().goal(),
                                    firm ? deadline.left() : CheckRun.DEFAULT_BUDGET,
                                    firm,
                                    Duration.ZERO,
                                    flow.command()),
                            CheckRun.Judged::comparison);
        } catch (InputException e) {
            // Such as a budget that is spent. A wider range is still an answer.
            terminal.tell(String.valueOf(e.getMessage()));
            return false;
        }
        boolean regressed = comparison.with(Verdict.REGRESSED).stream()
                .anyMatch(each -> each.metric().equals(witness.metric()));
        if (regressed) {
            confirmed.put(range, comparison);
        }
        return regressed;
    }

    Optional<Comparison> confirmation(Range range) {
        return Optional.ofNullable(confirmed.get(range));
    }
}
