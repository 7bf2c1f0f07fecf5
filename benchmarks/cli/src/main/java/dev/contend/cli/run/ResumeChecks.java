package dev.contend.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.contend.harness.format.folder.ResumeState;
import dev.contend.harness.format.write.Digests;
import dev.contend.harness.measure.git.Git;
import dev.contend.harness.measure.impact.ClassPathContents;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a run's resume state, and on resuming checks that the rest would be measured like the start. */
public final class ResumeChecks {
    private ResumeChecks() {}

    /** For code in the caller's checkout, at whatever commit that is. */
    public static ResumeState initialState(ValidatedPlan run, Machine machine) throws IOException {
        return initialState(run, machine, Git.head().orElse(null), Git.hasUncommittedChanges());
    }

    public static ResumeState initialState(
            ValidatedPlan run, Machine machine, @Nullable String commit, boolean uncommittedChanges)
            throws IOException {
        return new ResumeState(
                ResumeState.FORMAT_VERSION,
                run.options().arguments(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                commit,
                uncommittedChanges,
                fingerprints(run, machine));
    }

    public static void requireSame(ResumeState resumeState, ValidatedPlan run, Machine machine) throws IOException {
        var changed = fingerprints(run, machine).entrySet().stream()
                .filter(now -> !now.getValue().equals(resumeState.fingerprints().get(now.getKey())))
                .map(Map.Entry::getKey)
                .toList();
        if (!changed.isEmpty()) {
            throw new InputException("--resume: these differ from when the run began: " + String.join("; ", changed)
                    + ".\n" + "Resume it with the same options, or start a new run.");
        }
    }

    private static Map<String, String> fingerprints(ValidatedPlan run, Machine machine) throws IOException {
        RunOptions options = run.options();
        Plan plan = run.plan();
        Catalog catalog = run.catalog();
        var cases = new StringBuilder(plan.versus());
        for (PlanEntry entry : plan.entries()) {
            cases.append(List.of(entry.key(), entry.jvmArgs(), entry.pace(), entry.forks(), entry.pairing()));
        }
        String code;
        try (var contents = new ClassPathContents(catalog)) {
            code = contents.listing();
        }
        return new TreeMap<>(Map.of(
                "the cases or their options",
                digest(cases + " " + options.all(RunOption.PROFILERS) + options.get(RunOption.SEED)
                        + options.all(RunOption.HOSTS) + options.get(RunOption.DISTANCE)),
                "the benchmarks' code",
                digest(code),
                "the JDK",
                Stream.concat(Stream.of(catalog), plan.vms().values().stream())
                        .map(vm -> vm.vmName() + " " + vm.vmVersion())
                        .collect(joining(", ")),
                "the machine",
                Machine.cpuModel() + " " + machine.cores()));
    }

    private static String digest(String text) {
        return HexFormat.of().formatHex(Digests.sha256().digest(text.getBytes(UTF_8)));
    }
}
