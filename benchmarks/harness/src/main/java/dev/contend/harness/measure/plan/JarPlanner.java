package dev.contend.harness.measure.plan;

import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.Pairing;
import dev.contend.harness.model.run.Profile;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Plans the benchmarks of a user's jar, which keep their own modes, parameters and threads. */
public final class JarPlanner {
    private JarPlanner() {}

    public static Plan plan(RunOptions options, Catalog catalog, int machineCores) {
        var axes = new AxisOverrides(options, machineCores);
        List<BenchmarkInfo> benchmarks = Selection.ofJar(options.all(RunOption.PATTERNS), catalog);
        var parameters = benchmarks.stream()
                .flatMap(benchmark -> benchmark.params().keySet().stream())
                .toList();
        axes.requireKnown(parameters);
        if (options.has(RunOption.HOSTS)) {
            throw new InputException("--hosts: nodes run only the built-in distributed suites, and not this jar.");
        }
        String versus = options.value(RunOption.VERSUS);
        if (options.has(RunOption.IMPLS) && !parameters.contains(versus)) {
            throw new InputException("--impl: the selected benchmarks have no parameter '" + versus
                    + "' to take the class's name. Name the parameter with --versus.");
        }
        options.all(RunOption.IMPLS).forEach(name -> UserClasses.load(name, catalog.classpath()));

        var entries = new LinkedHashSet<PlanEntry>();
        for (BenchmarkInfo benchmark : benchmarks) {
            if (benchmark.needsNewerJdk()) {
                throw new InputException(benchmark.className() + " was compiled for a newer Java than "
                        + catalog.jdkVersion() + ". Name a newer one with --jvm.");
            }
            for (int cores : axes.cores(machineCores)) {
                for (int wanted : axes.threads(benchmark.threads())) {
                    for (var setting : axes.settings(benchmark.params(), versus, options.all(RunOption.IMPLS))) {
                        int threads = benchmark.actualThreads(wanted, cores);
                        var key = new ResultKey(benchmark.name(), benchmark.mode(), threads, cores, setting);
                        entries.add(entry(key, benchmark, options));
                    }
                }
            }
        }
        return new Plan(List.copyOf(entries), versus, versus, List.of(), List.of());
    }

    private static PlanEntry entry(ResultKey key, BenchmarkInfo benchmark, RunOptions options) {
        boolean annotated = options.get(RunOption.PAIRING) == Pairing.FORKS;
        boolean singleShot = benchmark.mode() == Mode.SINGLE_SHOT;
        Profile profile = options.value(RunOption.PROFILE);
        Pace pace = (annotated || singleShot ? benchmark.pace() : Pace.of(profile)).adjustedTo(options);
        int forks = annotated ? Math.max(1, benchmark.forks()) : profile.forks();
        return new PlanEntry(
                key,
                benchmark.className(),
                benchmark,
                false,
                Stream.concat(benchmark.jvmArgs().stream(), options.all(RunOption.JVM_ARGS).stream())
                        .toList(),
                pace,
                Objects.requireNonNullElse(options.get(RunOption.FORKS), forks),
                annotated || singleShot ? Pairing.FORKS : Pairing.LOCKSTEP,
                0,
                Duration.ZERO);
    }
}
