package dev.contend.cli.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.contend.cli.common.BuiltInSuites;
import dev.contend.cli.common.Interruption;
import dev.contend.cli.common.Progress;
import dev.contend.cli.common.StepSummary;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.compare.CompareCommand;
import dev.contend.cli.option.ProjectSettings;
import dev.contend.cli.report.Provenance;
import dev.contend.cli.report.ReportWriter;
import dev.contend.cli.run.ResumeChecks;
import dev.contend.cli.run.ValidatedPlan;
import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.GateOutcome;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.Sensitivity;
import dev.contend.harness.format.folder.AtomicFiles;
import dev.contend.harness.format.folder.RepeatCommand;
import dev.contend.harness.format.folder.ResumeState;
import dev.contend.harness.format.folder.RunFolder;
import dev.contend.harness.measure.gate.Gate;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.os.MachineLock;
import dev.contend.harness.measure.plan.Budget;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.Durations;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import dev.contend.harness.model.run.Shard;
import dev.contend.harness.report.chart.Chart;
import dev.contend.harness.report.page.Report;
import dev.contend.harness.report.text.CalibrationTable;
import dev.contend.harness.report.text.ComparisonFormat;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code contend check}: builds two versions, measures them against each other, and saves both runs with the verdict. */
public final class CheckFlow {
    private static final String BASE = "base";
    private static final String NEW = "new";
    private static final Duration DEFAULT_BUDGET = Duration.ofMinutes(5);

    /** Kept back from the budget for the last files and this JVM's exit. */
    private static final Duration TO_FINISH = Duration.ofMillis(1500);

    /** Also kept back: the page is always written, and the plots if what is left of this allows. */
    private static final Duration FOR_PAGE = Duration.ofSeconds(1);

    private static final Duration MOST_FOR_PLOTS = Duration.ofSeconds(10);

    /** The plots get no more than one in so many parts of the budget. */
    private static final int PLOTS_SHARE = 30;

    private static final Map<String, ComparisonFormat> SAVED = Map.of(
            "comparison.md",
            ComparisonFormat.MARKDOWN,
            "comparison.xml",
            ComparisonFormat.JUNIT,
            "comparison.json",
            ComparisonFormat.JSON);

    private final BuiltInSuites builtIn;
    private final Machine machine;
    private final ProjectSettings settings;
    private final Terminal terminal;

    public CheckFlow(BuiltInSuites builtIn, Machine machine, ProjectSettings settings, Terminal terminal) {
        this.builtIn = builtIn;
        this.machine = machine;
        this.settings = settings;
        this.terminal = terminal;
    }

    /**
     * What to do with the two versions, and where.
     *
     * @param command as it was given, less its folder and its seed
     */
    public record Request(
            @Nullable Path out, boolean calibrate, boolean resume, boolean dryRun, RepeatCommand command) {}

    private record Sides(ValidatedPlan base, ValidatedPlan candidate) {}

    public GateOutcome run(CheckOptions check, RunOptions given, Request request)
            throws IOException, InterruptedException {
        long startUp = ManagementFactory.getRuntimeMXBean().getUptime();
        RunOptions options = ValidatedPlan.seeded(
                request.resume() ? given.with(RunOption.SEED, seedToResume(request.out())) : given);
        requireProfiler(options);
        GradleSettings.require(check, options, settings.policy(), terminal::tell);
        Versions versions = Versions.build(check, options, request.calibrate(), terminal::tell);

        Policy policy = settings.policy().accepting(versions.accepted());
        long planningBegan = System.nanoTime();
        Sides sides = plan(versions);
        Plan plan = sides.candidate().plan();
        if (plan.entries().isEmpty()) {
            terminal.tell("Shard " + options.get(RunOption.SHARD) + " has nothing to measure.");
            return GateOutcome.PASS;
        }
        boolean firm = options.has(RunOption.BUDGET) || request.calibrate();
        Duration budget = requireNonNullElse(options.get(RunOption.BUDGET), DEFAULT_BUDGET);
        Duration firstLook = Plan.estimateOfHeat(plan.entries()).multipliedBy(2);
        String outline =
                "a first look at " + plan.entries().size() + (plan.entries().size() == 1 ? " benchmark" : " benchmarks")
                        + " takes about " + Durations.describe(firstLook)
                        + (firm
                                ? " of the budget of " + Durations.describe(budget) + "."
                                : ", or more if they are slow to warm up. That is always finished; open ones then get a quarter as long again, or what is left of "
                                        + Durations.describe(budget) + ".");
        if (request.dryRun()) {
            terminal.print(plan.entries().stream()
                            .map(entry -> entry.key().describe() + "\n")
                            .collect(joining()) + "\n" + outline + "\n");
            return GateOutcome.PASS;
        }
        Duration forPlots = Collections.min(List.of(budget.dividedBy(PLOTS_SHARE), MOST_FOR_PLOTS));
        Supplier<Duration> left = () -> budget.minusMillis(startUp)
                .minusNanos(System.nanoTime() - planningBegan)
                .minus(TO_FINISH)
                .minus(FOR_PAGE)
                .minus(forPlots);
        // Now, so that no folder is left behind to block the next try.
        if (firm) {
            Gate.requireTimeForAPair(plan, left.get());
        }
        ResumeState baseResumeState = ResumeChecks.initialState(sides.base(), machine, versions.baseCommit(), false);
        ResumeState resumeState = versions.candidateIsHere()
                ? ResumeChecks.initialState(sides.candidate(), machine)
                : ResumeChecks.initialState(sides.candidate(), machine, null, false);
        Machine placing = sides.candidate().placing(machine);
        Path out = request.resume()
                ? requireNonNull(request.out())
                : RunFolder.claim(request.out(), baseResumeState, BASE);
        var base = SavedVersion.open(out.resolve(BASE), sides.base(), baseResumeState, placing);
        var candidate = SavedVersion.open(out.resolve(NEW), sides.candidate(), resumeState, placing);
        terminal.tell("Measuring into " + out + ": " + outline
                + (firm && firstLook.compareTo(budget) > 0
                        ? " Some will stay unmeasured: raise --budget, name fewer, or use --shard."
                        : ""));

        request.command().add("--seed", String.valueOf(candidate.seed()));
        return measure(base, candidate, policy, new Budget(left.get(), left.get(), firm), forPlots, out, request);
    }

    private GateOutcome measure(
            SavedVersion base,
            SavedVersion candidate,
            Policy policy,
            Budget budget,
            Duration forPlots,
            Path out,
            Request request)
            throws IOException, InterruptedException {
        Duration time = budget.time();
        Comparison comparison;
        boolean reachedAll;
        TimeLimit deadline;
        try (var _ = MachineLock.acquire(terminal::tell);
                var baseLauncher = base.launcher();
                var candidateLauncher = candidate.launcher();
                var progress = new Progress(terminal, time, time);
                var interruption = new Interruption(
                        List.of(baseLauncher, candidateLauncher),
                        () -> progress.tell("Stopped. To go on, repeat the command with --resume --out "
                                + Arguments.quote(out.toString())))) {
            deadline = TimeLimit.in(time);
            Runnable advance = () -> progress.advance(deadline.left());
            var gate = new Gate(
                    base.side(baseLauncher, interruption, progress, () -> {}),
                    candidate.side(candidateLauncher, interruption, progress, advance),
                    policy,
                    candidate.id(),
                    candidate.seed(),
                    deadline);
            comparison = request.calibrate() ? gate.spendEvenly() : gate.decide(budget.isFirm());
            reachedAll = request.calibrate() || gate.reachedAll();
        }
        for (var file : SAVED.entrySet()) {
            AtomicFiles.writeText(
                    out.resolve(file.getKey()), text -> file.getValue().write(comparison, text));
        }
        Source baseResults = base.end(reachedAll);
        Source candidateResults = candidate.end(reachedAll);
        GateOutcome outcome = request.calibrate()
                ? announceCalibration(baseResults, candidateResults, comparison)
                : CompareCommand.announce(comparison, settings.format(), terminal);
        terminal.out().flush();
        ReportWriter.attempt(out, terminal::tell, writer -> {
            Report report = Provenance.of(List.of(candidate.path()), candidateResults.results())
                    .against(Provenance.of(List.of(base.path()), baseResults.results()))
                    .repeatedBy(request.command())
                    .report(
                            request.calibrate() ? "A build against itself" : "The change against its base",
                            candidate.results(),
                            comparison,
                            List.of());
            List<Chart> changes = writer.page(candidate.withoutHosts().of(report)).stream()
                    .filter(chart -> chart.kind() == Chart.Kind.CHANGES)
                    .toList();
            if (!writer.plotsWithin(changes, deadline.left().plus(FOR_PAGE).plus(forPlots))) {
                terminal.tell("The budget left no time for the plots. To draw them: contend report "
                        + Arguments.quote(candidate.path().toString()) + " --base "
                        + Arguments.quote(base.path().toString()) + " --out DIR");
            }
        });
        return outcome;
    }

    private GateOutcome announceCalibration(Source base, Source candidate, Comparison comparison) {
        List<Sensitivity> rows = Sensitivity.of(base, candidate);
        if (rows.isEmpty()) {
            throw new InputException(
                    "No benchmark got the two pairs of forks that it takes to show its noise. Raise --budget.");
        }
        String table = CalibrationTable.render(rows, comparison);
        terminal.print(table);
        StepSummary.append(room -> table.length() * 5L < room ? "### Calibration\n\n" + table.indent(4) : "", terminal);
        return candidate.results().stream().anyMatch(result -> result.failure() != null)
                ? GateOutcome.FAIL
                : GateOutcome.PASS;
    }

    private void requireProfiler(RunOptions options) {
        Policy policy = settings.policy();
        boolean gatesOnGc = Stream.concat(
                        policy.metrics().stream(), policy.rules().stream().flatMap(rule -> rule.metrics().stream()))
                .anyMatch(metric -> metric.startsWith("gc."));
        if (gatesOnGc && !options.profilesAllocation()) {
            throw new InputException(
                    "Gating on a gc metric needs JMH's profiler: add --prof gc, or prof = \"gc\" to the settings.");
        }
    }

    private Sides plan(Versions versions) throws IOException, InterruptedException {
        Predicate<PlanEntry> watched = entry -> !settings.policy().ignores(entry.key());
        ValidatedPlan candidate = ValidatedPlan.of(versions.candidate(), builtIn, machine)
                .forCheck()
                .keeping(watched);
        candidate.plan().notes().forEach(terminal::tell);
        Set<ResultKey> current =
                candidate.plan().entries().stream().map(PlanEntry::key).collect(Collectors.toSet());
        ValidatedPlan base = ValidatedPlan.ofOlder(versions.base(), builtIn, machine)
                .map(older -> older.forCheck().keeping(watched))
                .filter(older ->
                        older.plan().entries().stream().map(PlanEntry::key).anyMatch(current::contains))
                .orElseThrow(
                        () -> new InputException(
                                "The two versions have no selected benchmark in common that is not ignored, so there is nothing to check."));
        Shard shard = candidate.options().get(RunOption.SHARD);
        if (shard == null) {
            return new Sides(base, candidate);
        }
        // Only what both have is dealt out, so that no part is left with nothing to compare. The first gets the rest.
        Set<ResultKey> older =
                base.plan().entries().stream().map(PlanEntry::key).collect(Collectors.toSet());
        Predicate<PlanEntry> shared = entry -> older.contains(entry.key()) && current.contains(entry.key());
        Predicate<PlanEntry> mine = Plan.shareOf(
                        shard,
                        candidate.plan().entries().stream()
                                .filter(shared)
                                .map(List::of)
                                .toList())
                .or(entry -> shard.index() == 1 && !shared.test(entry));
        return new Sides(base.keeping(mine), candidate.keeping(mine));
    }

    private static long seedToResume(@Nullable Path out) throws IOException {
        if (out == null) {
            throw new InputException("--resume: name the check's folder with --out.");
        }
        ResumeState resumeState = RunFolder.existing(out.resolve(RunFolder.isEmpty(out.resolve(NEW)) ? BASE : NEW))
                .resumeState()
                .orElseThrow(() -> new InputException(
                        "--resume: " + out + " is complete. Its verdict is in comparison.md there."));
        return resumeState.options().value(RunOption.SEED);
    }

    /**
     * What {@code check} takes besides the options of {@code run} and {@code compare}. Whatever was not given is null.
     *
     * @param base a jar, or a git ref
     */
    public record CheckOptions(
            @Nullable String base,
            @Nullable Path newJar,
            @Nullable String build) {

        /** These options, with whatever they leave open taken from the others. */
        public CheckOptions orElse(CheckOptions other) {
            return new CheckOptions(base == null ? other.base : base, newJar, build == null ? other.build : build);
        }
    }
}
