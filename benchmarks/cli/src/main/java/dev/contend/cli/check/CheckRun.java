package dev.contend.cli.check;

import static java.util.Objects.requireNonNull;

import dev.contend.cli.common.Interruption;
import dev.contend.cli.common.Progress;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.report.Provenance;
import dev.contend.cli.report.ReportWriter;
import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.format.folder.AtomicFiles;
import dev.contend.harness.format.folder.RepeatCommand;
import dev.contend.harness.format.folder.ResumeState;
import dev.contend.harness.format.folder.RunFolder;
import dev.contend.harness.measure.gate.Gate;
import dev.contend.harness.measure.impact.ClassLoadProbe;
import dev.contend.harness.measure.impact.Impact;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.os.MachineLock;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.Durations;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.report.chart.Chart;
import dev.contend.harness.report.page.Report;
import dev.contend.harness.report.text.ComparisonFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measures a {@link CheckPlan}, and saves both runs with the verdict and its report. */
public record CheckRun(CheckPlan plan, Policy policy, Machine machine, Terminal terminal) {
    public static final Duration DEFAULT_BUDGET = Duration.ofMinutes(5);

    private static final String BASE = "base";
    private static final String NEW = "new";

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

    /**
     * How to measure, and where.
     *
     * @param all whether to measure unaffected benchmarks too
     * @param goal null to calibrate
     * @param spent the part of the budget that is gone already
     * @param command as it was given, less its folder
     */
    public record Request(
            @Nullable Path out,
            boolean resume,
            boolean all,
            Gate.@Nullable Goal goal,
            Duration budget,
            boolean firm,
            Duration spent,
            RepeatCommand command) {
        private Duration forPlots() {
            return Collections.min(List.of(budget.dividedBy(PLOTS_SHARE), MOST_FOR_PLOTS));
        }
    }

    /** A check whose scores and verdict are saved in {@code out}. */
    public record Judged(Path out, Comparison comparison, Source base, Source candidate) {}

    /** Hears of the verdict before the report is drawn, which takes a while. */
    public interface Announcer<T> {
        T announce(Judged judged) throws IOException;
    }

    static long seedToResume(@Nullable Path out) throws IOException {
        if (out == null) {
            throw new InputException("--resume: name the check's folder with --out.");
        }
        ResumeState resumeState = RunFolder.existing(out.resolve(RunFolder.isEmpty(out.resolve(NEW)) ? BASE : NEW))
                .resumeState()
                .orElseThrow(() -> new InputException(
                        "--resume: " + out + " is complete. Its verdict is in comparison.md there."));
        return resumeState.options().value(RunOption.SEED);
    }

    public <T> T run(Request request, Announcer<T> announcer) throws IOException, InterruptedException {
        TimeLimit end = TimeLimit.in(request.budget
                .minus(request.spent)
                .minus(TO_FINISH)
                .minus(FOR_PAGE)
                .minus(request.forPlots()));
        // Now, so that no folder is left behind to block the next try.
        if (request.firm) {
            Gate.requireTimeForAPair(plan.candidate().run().plan(), end.left());
        }
        ResumeState baseState = plan.base().initialState(machine);
        ResumeState candidateState = plan.candidate().initialState(machine);
        Machine placing = plan.candidate().run().placing(machine);
        Path out = request.resume ? requireNonNull(request.out) : RunFolder.claim(request.out, baseState, BASE);
        var base = SavedVersion.open(out.resolve(BASE), plan.base().run(), baseState, placing);
        var candidate = SavedVersion.open(out.resolve(NEW), plan.candidate().run(), candidateState, placing);
        Duration time = end.left();

        Comparison comparison;
        boolean reachedAll;
        TimeLimit deadline;
        try (var _ = MachineLock.acquire(terminal::tell);
                var baseLauncher = base.launcher();
                var candidateLauncher = candidate.launcher();
                var progress = new Progress(terminal, time, time);
                var interruption = new Interruption(
                        List.of(baseLauncher, candidateLauncher),
                        () -> progress.tell(
                                request.command.name().equals("check")
                                        ? "Stopped. To go on, repeat the command with --resume --out "
                                                + Arguments.quote(out.toString())
                                        : "Stopped."))) {
            deadline = TimeLimit.in(time);
            Map<ResultKey, Impact> impacts = plan.impacts(
                    request.all,
                    new ClassLoadProbe(
                            candidateLauncher, request.firm ? TimeLimit.in(time.dividedBy(2)) : TimeLimit.never()));
            progress.tell("Measuring into " + out + ": " + outline(impacts, request));
            var gate = new Gate(
                    // A borrowed benchmark is expected to fail on a base that lacks what it calls.
                    base.side(plan.launchersOfBase(baseLauncher), interruption, heat -> {
                        if (!plan.borrowed().contains(heat.forks().getFirst().key())) {
                            progress.tellFailures(heat);
                        }
                    }),
                    candidate.side(_ -> candidateLauncher, interruption, heat -> {
                        progress.tellFailures(heat);
                        progress.advance(deadline.left());
                    }),
                    impacts,
                    policy,
                    candidate.id(),
                    candidate.seed(),
                    deadline);
            comparison =
                    withBorrowed(request.goal == null ? gate.spendEvenly() : gate.decide(request.firm, request.goal));
            reachedAll = request.goal == null || gate.reachedAll();
        }
        for (var file : SAVED.entrySet()) {
            AtomicFiles.writeText(
                    out.resolve(file.getKey()), text -> file.getValue().write(comparison, text));
        }
        var judged = new Judged(out, comparison, base.end(reachedAll), candidate.end(reachedAll));
        T answer = announcer.announce(judged);
        terminal.out().flush();
        report(judged, base, candidate, request, deadline.plus(FOR_PAGE).plus(request.forPlots()));
        return answer;
    }

    /** How many benchmarks there are to measure, and how the time will go. */
    String outline(Map<ResultKey, Impact> impacts, Request request) {
        List<PlanEntry> affected = plan.entries().stream()
                .filter(entry -> !Impact.NONE.equals(impacts.get(entry.key())))
                .toList();
        if (affected.isEmpty()) {
            return "the change can affect no benchmark. --all measures them anyway.";
        }
        int all = plan.entries().size();
        Duration firstLook = Plan.estimateOfHeat(affected).multipliedBy(2);
        return "a first look at " + (affected.size() < all ? "the " + affected.size() + " affected of " : "") + all
                + (all == 1 ? " benchmark" : " benchmarks") + " takes about " + Durations.describe(firstLook)
                + (request.firm
                        ? " of the budget of " + Durations.describe(request.budget) + "."
                        : ", or more if they are slow to warm up. That is always finished; open ones then get a quarter as long again, or what is left of "
                                + Durations.describe(request.budget) + ".")
                + (request.firm && firstLook.compareTo(request.budget) > 0
                        ? " Some will stay unmeasured: raise --budget, name fewer, or use --shard."
                        : "");
    }

    private Comparison withBorrowed(Comparison comparison) {
        long compared = comparison.judgements().stream()
                .filter(each -> plan.borrowed().contains(each.key()) && !Double.isNaN(each.base()))
                .map(MetricVerdict::key)
                .distinct()
                .count();
        return compared == 0
                ? comparison
                : comparison.plusNote(
                        "The base lacks " + compared
                                + " of the benchmarks compared. For those, the new benchmark classes ran on the base's other code.");
    }

    private void report(Judged judged, SavedVersion base, SavedVersion candidate, Request request, TimeLimit deadline) {
        ReportWriter.attempt(judged.out, terminal::tell, writer -> {
            Report report = Provenance.of(List.of(candidate.path()), judged.candidate.results())
                    .against(Provenance.of(List.of(base.path()), judged.base.results()))
                    .repeatedBy(request.command)
                    .report(
                            request.goal == null ? "A build against itself" : "The change against its base",
                            candidate.results(),
                            judged.comparison,
                            List.of())
                    .against(base.results().all());
            List<Chart> changes = writer.page(candidate.withoutHosts().of(report)).stream()
                    .filter(chart -> chart.kind() == Chart.Kind.CHANGES)
                    .toList();
            if (!changes.isEmpty() && !writer.plotsWithin(changes, deadline.left())) {
                terminal.tell("The budget left no time for the plots. To draw them: contend report "
                        + Arguments.quote(candidate.path().toString()) + " --base "
                        + Arguments.quote(base.path().toString()) + " --out DIR");
            }
        });
    }
}
