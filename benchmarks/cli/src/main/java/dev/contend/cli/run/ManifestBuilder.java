package dev.contend.cli.run;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.format.folder.ResumeState;
import dev.contend.harness.format.folder.RunFolder;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Setup;
import dev.contend.harness.model.Versus;
import dev.contend.harness.model.input.Privacy;
import dev.contend.harness.model.run.RunManifest;
import dev.contend.harness.model.run.RunManifest.FailureEntry;
import dev.contend.harness.model.run.RunManifest.HeatEntry;
import dev.contend.harness.model.run.RunManifest.WarningEntry;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the manifest of a run that is under way, with no path of the machine and no host in it. */
public record ManifestBuilder(ResumeState resumeState, Catalog catalog, Machine machine) {
    public RunManifest with(List<HeatRecord> heats, Results results, boolean complete) {
        Versus versus = Versus.of(results.versus(), results.all().stream().map(Result::key));
        return new RunManifest(
                RunManifest.FORMAT_VERSION,
                resumeState.started().toString(),
                resumeState.commit(),
                resumeState.uncommittedChanges(),
                resumeState.options().get(RunOption.SEED),
                published(resumeState.options().orElse(RunOptions.DEFAULTS)),
                new RunManifest.Jdk(
                        ofAllVms(catalog.jdkVersion(), results, Setup::jdkVersion),
                        ofAllVms(catalog.vmName(), results, Setup::vmName),
                        ofAllVms(catalog.vmVersion(), results, Setup::vmVersion)),
                catalog.jmhVersion(),
                Machine.system(),
                Machine.cpuModel(),
                machine.cores(),
                machine.affinity() != null,
                machine.canStop(),
                complete,
                heats.stream().map(heat -> entry(heat, versus)).toList(),
                results.all().stream()
                        .filter(result -> result.failure() != null)
                        .map(result -> failure(result, heats))
                        .toList(),
                results.all().stream()
                        .flatMap(result -> result.warnings().stream()
                                .map(warning -> new WarningEntry(RunManifest.Key.of(result.key()), warning)))
                        .toList());
    }

    private static String ofAllVms(String first, Results results, Function<Setup, String> fact) {
        return Stream.concat(
                        Stream.of(first),
                        results.all().stream()
                                .flatMap(result -> Stream.ofNullable(result.setup()))
                                .map(fact))
                .distinct()
                .collect(joining(" and "));
    }

    public String withoutHosts(String cause) {
        return Privacy.withoutHosts(cause, resumeState.options().all(RunOption.HOSTS));
    }

    private static HeatEntry entry(HeatRecord heat, Versus versus) {
        ForkRecord first = heat.forks().getFirst();
        return new HeatEntry(
                heat.number(),
                RunManifest.Key.of(versus.caseOf(first.key())),
                first.round() + 1,
                heat.forks().stream()
                        .flatMap(fork -> versus.contenderIn(fork.key()).stream())
                        .toList());
    }

    private FailureEntry failure(Result result, List<HeatRecord> heats) {
        boolean hasDetail = heats.stream()
                .flatMap(heat -> heat.forks().stream())
                .anyMatch(fork -> fork.failure() != null && fork.key().equals(result.key()));
        return new FailureEntry(
                RunManifest.Key.of(result.key()),
                withoutHosts(Objects.requireNonNull(result.failure())),
                hasDetail ? RunFolder.failureFile(result.key()) : null);
    }

    private static Map<String, @Nullable Object> published(RunOptions options) {
        var published = new LinkedHashMap<String, @Nullable Object>();
        for (RunOption<?> option : RunOption.all()) {
            List<Object> values = options.all(option).stream()
                    .<Object>map(value -> switch (value) {
                        case Path file -> String.valueOf(file.getFileName());
                        case Number _, Boolean _, String _ -> value;
                        default -> option.format(value);
                    })
                    .toList();
            published.put(
                    option.key(),
                    option.arity() != RunOption.Arity.ONE ? values : values.isEmpty() ? null : values.getFirst());
        }
        published.put(RunOption.PARAMS.key(), options.params());
        published.put(RunOption.HOSTS.key(), options.all(RunOption.HOSTS).size());
        published.remove(RunOption.SEED.key());
        return published;
    }
}
