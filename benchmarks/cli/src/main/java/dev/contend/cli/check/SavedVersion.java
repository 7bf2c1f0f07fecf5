package dev.contend.cli.check;

import dev.contend.cli.common.Interruption;
import dev.contend.cli.run.ManifestBuilder;
import dev.contend.cli.run.ResumeChecks;
import dev.contend.cli.run.ValidatedPlan;
import dev.contend.harness.format.folder.ResumeState;
import dev.contend.harness.format.folder.RunFolder;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.gate.CheckedVersion;
import dev.contend.harness.measure.lockstep.RunState;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.report.Redaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** One version of a check, with the run folder that its forks are saved in. */
final class SavedVersion {
    private final ValidatedPlan run;
    private final RunFolder folder;
    private final ResumeState resumeState;
    private final Machine machine;
    private final ManifestBuilder manifest;
    private final RunState runState;

    private SavedVersion(ValidatedPlan run, RunFolder folder, ResumeState resumeState, Machine machine)
            throws IOException {
        this.run = run;
        this.folder = folder;
        this.resumeState = resumeState;
        this.machine = machine;
        manifest = new ManifestBuilder(resumeState, run.catalog(), machine);
        runState = run.runStateOf(folder);
    }

    /** Starts a run there, or takes up the unfinished one. */
    static SavedVersion open(Path path, ValidatedPlan run, ResumeState fresh, Machine machine) throws IOException {
        if (RunFolder.isEmpty(path)) {
            return new SavedVersion(run, RunFolder.create(path, fresh), fresh, machine);
        }
        RunFolder folder = RunFolder.existing(path);
        ResumeState resumeState = folder.resumeState().orElse(fresh);
        ResumeChecks.requireSame(resumeState, run, machine);
        return new SavedVersion(run, folder, resumeState, machine);
    }

    long seed() {
        return resumeState.options().value(RunOption.SEED);
    }

    String id() {
        return resumeState.started().getEpochSecond() + "-" + seed();
    }

    ForkLauncher launcher() throws IOException {
        return new ForkLauncher(run.catalog(), run.options(), machine, folder.logs());
    }

    CheckedVersion side(
            Function<PlanEntry, ForkLauncher> launchers, Interruption interruption, Consumer<HeatRecord> afterHeat) {
        return new CheckedVersion(folder.path().toString(), run.plan(), launchers, runState, heat -> {
            interruption.holdOff(() -> {
                folder.save(heat);
                folder.publish(manifest.with(runState.heats(), runState.results(), false), runState.results());
            });
            afterHeat.accept(heat);
        });
    }

    Path path() {
        return folder.path();
    }

    Redaction withoutHosts() {
        return new Redaction(manifest::withoutHosts);
    }

    Results results() {
        return runState.results();
    }

    /** A check that did not reach everything stays incomplete: it can be resumed, and no later comparison passes on it. */
    Source end(boolean complete) throws IOException {
        Results results = runState.results();
        folder.saveHistograms(results);
        folder.publish(manifest.with(runState.heats(), results, complete), results);
        if (complete) {
            folder.markComplete();
        }
        return new Source(folder.path().toString(), results.all(), null, null, List.of());
    }
}
