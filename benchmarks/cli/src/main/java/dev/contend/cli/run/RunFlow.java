package dev.contend.cli.run;

import static java.util.Objects.requireNonNull;

import dev.contend.cli.common.BuiltInSuites;
import dev.contend.cli.common.Interruption;
import dev.contend.cli.common.PlanText;
import dev.contend.cli.common.Progress;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.report.Provenance;
import dev.contend.cli.report.ReportWriter;
import dev.contend.harness.format.folder.ResumeState;
import dev.contend.harness.format.folder.RunFolder;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.lockstep.RunState;
import dev.contend.harness.measure.lockstep.Runner;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.os.MachineLock;
import dev.contend.harness.measure.plan.Budget;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.Durations;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import dev.contend.harness.model.run.Shard;
import dev.contend.harness.report.Redaction;
import dev.contend.harness.report.page.Report;
import dev.contend.harness.report.text.RankingTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code contend run}. Everything is checked before anything is measured. */
public final class RunFlow {
    private final BuiltInSuites builtIn;
    private final Machine machine;
    private final Terminal terminal;

    public RunFlow(BuiltInSuites builtIn, Machine machine, Terminal terminal) {
        this.builtIn = builtIn;
        this.machine = machine;
        this.terminal = terminal;
    }

    /** Returns whether every benchmark has a score. */
    public boolean start(RunOptions given, @Nullable Path out, boolean dryRun)
            throws IOException, InterruptedException {
        ValidatedPlan run = prepare(ValidatedPlan.seeded(given));
        run.budget().ifPresent(budget -> budget.requireTimeFor(run.plan()));
        if (dryRun) {
            terminal.print(PlanText.cases(run.plan(), run.budget()));
            return true;
        }
        ResumeState resumeState = ResumeChecks.initialState(run, machine);
        return measure(run, resumeState, RunFolder.create(out, resumeState));
    }

    /** Finishes a run with the options that it began with. Those given may only say where its files are now. */
    public boolean resume(RunOptions given, @Nullable Path out, boolean dryRun)
            throws IOException, InterruptedException {
        RunFolder folder = RunFolder.existing(out);
        Optional<ResumeState> resumeState = folder.resumeState();
        if (resumeState.isEmpty()) {
            terminal.tell(folder.path() + " is complete: nothing is left to measure.");
            return !folder.hasFailures();
        }
        ValidatedPlan run = prepare(given.orElse(resumeState.get().options()));
        ResumeChecks.requireSame(resumeState.get(), run, machine);
        if (dryRun) {
            terminal.print(PlanText.cases(run.plan(), run.budget()) + timeLeft(run.runStateOf(folder)) + "\n");
            return true;
        }
        return measure(run, resumeState.get(), folder);
    }

    private ValidatedPlan prepare(RunOptions options) throws IOException, InterruptedException {
        ValidatedPlan whole = ValidatedPlan.of(options, builtIn, machine);
        whole.plan().notes().forEach(terminal::tell);
        if (whole.options().has(RunOption.VERSUS)
                && whole.plan().cases().size() == whole.plan().entries().size()) {
            terminal.tell("Nothing is ranked: no two benchmarks differ in their "
                    + whole.plan().versus() + " alone. Rivals must share their mode, threads and other parameters.");
        }
        Shard shard = options.get(RunOption.SHARD);
        return shard == null
                ? whole
                : whole.keeping(Plan.shareOf(shard, whole.plan().cases()));
    }

    private boolean measure(ValidatedPlan run, ResumeState resumeState, RunFolder folder)
            throws IOException, InterruptedException {
        try (var _ = MachineLock.acquire(terminal::tell)) {
            RunState runState = run.runStateOf(folder);
            var manifest = new ManifestBuilder(resumeState, run.catalog(), machine);
            terminal.tell("Measuring into " + folder.path() + ": " + PlanText.summary(run.plan(), run.budget()) + "."
                    + (runState.heats().isEmpty() ? "" : " " + timeLeft(runState)));
            folder.publish(manifest.with(runState.heats(), runState.results(), false), runState.results());
            runForks(run, runState, folder, manifest);

            Results results = runState.results();
            var advice = new RunAdvice(run, builtIn.suites());
            Results ranked = run.plan().arrange(results);
            terminal.print(RankingTable.render(ranked, advice::settling) + advice.closing(ranked));
            folder.saveHistograms(results);
            folder.publish(manifest.with(runState.heats(), results, true), results);
            folder.markComplete();
            if (!results.all().isEmpty()) {
                ReportWriter.attempt(
                        folder.path(),
                        terminal::tell,
                        writer -> writer.pageAndPlots(report(folder, manifest, ranked, List.of())));
            }
            long failed = results.all().stream()
                    .filter(result -> result.failure() != null)
                    .count();
            terminal.tell("Saved in " + folder.path() + "."
                    + (failed == 0
                            ? ""
                            : " " + failed + " of " + results.all().size() + " results failed: see failures/ there."));
            return failed == 0;
        }
    }

    private void runForks(ValidatedPlan run, RunState runState, RunFolder folder, ManifestBuilder manifest)
            throws IOException, InterruptedException {
        // The run state belongs to this thread, and a stop comes on another.
        var saved = new AtomicReference<>(runState.results());
        Duration planned = run.plan().estimate();
        Duration spent = planned.minus(runState.remaining());
        Budget budget = run.budget().map(whole -> whole.less(spent)).orElse(null);
        TimeLimit end = TimeLimit.in(budget == null ? Duration.ZERO : budget.time());
        Supplier<Duration> left = () -> budget != null && budget.isFirm()
                ? end.left()
                : Collections.max(List.of(runState.remaining(), end.left()));
        try (var launcher = new ForkLauncher(run.catalog(), run.options(), run.placing(machine), folder.logs());
                var progress = new Progress(terminal, spent.plus(left.get()), left.get());
                var interruption = new Interruption(
                        List.of(launcher),
                        () -> stopped(run.plan(), folder, manifest, requireNonNull(saved.get()), progress::tell))) {
            new Runner(run.plan(), run.catalog(), launcher, run.options().value(RunOption.SEED))
                    .complete(runState, budget, heat -> {
                        interruption.holdOff(() -> {
                            folder.save(heat);
                            Results results = runState.results();
                            folder.publish(manifest.with(runState.heats(), results, false), results);
                            saved.set(results);
                        });
                        progress.tellFailures(heat);
                        progress.advance(left.get());
                    });
        }
    }

    /** Draws no plots: they take long, and whoever stops a run does not want to wait. */
    private static void stopped(
            Plan plan, RunFolder folder, ManifestBuilder manifest, Results results, Consumer<String> tell) {
        tell.accept("Stopped. What was measured is saved; to finish it: contend run --resume --out "
                + Arguments.quote(folder.path().toString()));
        if (!results.all().isEmpty()) {
            ReportWriter.attempt(folder.path(), tell, writer -> {
                folder.saveHistograms(results);
                writer.page(report(
                        folder,
                        manifest,
                        plan.arrange(results),
                        List.of("The run was stopped, so results are missing or have fewer forks than planned.")));
            });
        }
    }

    private static Report report(RunFolder folder, ManifestBuilder manifest, Results results, List<String> warnings) {
        List<Path> inputs = List.of(folder.path());
        return new Redaction(manifest::withoutHosts)
                .of(Provenance.of(inputs, results.all()).report(Provenance.title(inputs), results, null, warnings));
    }

    private static String timeLeft(RunState runState) {
        return "About " + Durations.describe(runState.remaining()) + " of that is left.";
    }
}
