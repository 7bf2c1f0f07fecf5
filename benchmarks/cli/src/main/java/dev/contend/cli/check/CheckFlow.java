package dev.contend.cli.check;

import dev.contend.cli.common.BuiltInSuites;
import dev.contend.cli.common.StepSummary;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.compare.CompareCommand;
import dev.contend.cli.option.FolderOptions;
import dev.contend.cli.option.ProjectSettings;
import dev.contend.cli.run.ValidatedPlan;
import dev.contend.harness.analysis.compare.GateOutcome;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.Sensitivity;
import dev.contend.harness.format.folder.RepeatCommand;
import dev.contend.harness.measure.impact.Impact;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import dev.contend.harness.report.text.CalibrationTable;
import dev.contend.harness.report.text.DisplayNames;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code contend check}: builds two versions, has them measured against each other, and tells the verdict. */
record CheckFlow(BuiltInSuites builtIn, Machine machine, ProjectSettings settings, Terminal terminal) {

    /** @param command as it was given, less its folder and its seed */
    GateOutcome run(
            CheckOptions check, RunOptions given, FolderOptions folder, boolean calibrate, RepeatCommand command)
            throws IOException, InterruptedException {
        long startUp = ManagementFactory.getRuntimeMXBean().getUptime();
        RunOptions options = ValidatedPlan.seeded(
                folder.resume ? given.with(RunOption.SEED, CheckRun.seedToResume(folder.out)) : given);
        check.requireUsable(options, settings.policy(), terminal::tell);
        Versions versions = Versions.build(check, options, calibrate, terminal::tell);
        Policy policy = settings.policy().accepting(versions.accepted(terminal::tell));

        long planningBegan = System.nanoTime();
        CheckPlan plan = CheckPlan.of(versions, policy, builtIn, machine);
        plan.candidate().run().plan().notes().forEach(terminal::tell);
        if (plan.entries().isEmpty() && options.has(RunOption.SHARD)) {
            terminal.tell("Shard " + options.get(RunOption.SHARD) + " has nothing to measure.");
            return GateOutcome.PASS;
        }
        if (plan.entries().isEmpty()) {
            throw new InputException(
                    "The project's settings ignore every selected benchmark, so there is nothing to check.");
        }
        command.add("--seed", String.valueOf(options.value(RunOption.SEED)));
        var request = new CheckRun.Request(
                folder.out,
                folder.resume,
                calibrate || check.measuresAll(),
                calibrate ? null : check.goal(),
                Objects.requireNonNullElse(options.get(RunOption.BUDGET), CheckRun.DEFAULT_BUDGET),
                options.has(RunOption.BUDGET) || calibrate,
                Duration.ofMillis(startUp).plusNanos(System.nanoTime() - planningBegan),
                command);
        var run = new CheckRun(plan, policy, machine, terminal);
        if (folder.dryRun) {
            Map<ResultKey, Impact> impacts = plan.impacts(request.all(), _ -> Map.of());
            plan.entries()
                    .forEach(entry -> terminal.print(DisplayNames.printable(
                                    entry.key().describe() + (request.all() ? "" : why(impacts.get(entry.key()))))
                            + "\n"));
            terminal.print("\n" + run.outline(impacts, request) + "\n");
            return GateOutcome.PASS;
        }
        return run.run(
                request,
                judged -> calibrate
                        ? announceCalibration(judged)
                        : CompareCommand.announce(judged.comparison(), settings.format(), terminal));
    }

    private static String why(@Nullable Impact impact) {
        return impact == null
                ? ": added"
                : switch (impact.level()) {
                    case NONE -> ": unaffected";
                    case UNPROBED -> ": affected unless a short fork clears it, since " + impact.reason();
                    case CHANGED, DOUBTED -> ": affected, since " + impact.reason();
                };
    }

    private GateOutcome announceCalibration(CheckRun.Judged judged) {
        List<Sensitivity> rows = Sensitivity.of(judged.base(), judged.candidate());
        if (rows.isEmpty()) {
            throw new InputException(
                    "No benchmark got the two pairs of forks that it takes to show its noise. Raise --budget.");
        }
        String table = CalibrationTable.render(rows, judged.comparison());
        terminal.print(table);
        StepSummary.append(room -> table.length() * 5L < room ? "### Calibration\n\n" + table.indent(4) : "", terminal);
        return judged.candidate().results().stream().anyMatch(result -> result.failure() != null)
                ? GateOutcome.FAIL
                : GateOutcome.PASS;
    }
}
