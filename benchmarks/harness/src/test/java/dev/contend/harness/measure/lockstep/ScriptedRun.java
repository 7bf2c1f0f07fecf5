package dev.contend.harness.measure.lockstep;

import static java.util.Objects.requireNonNullElse;

import dev.contend.harness.fixtures.Scripted;
import dev.contend.harness.measure.fork.BenchmarkDiscovery;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.fork.JavaCommand;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.plan.Budget;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.JarPlanner;
import dev.contend.harness.measure.plan.Options;
import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the {@link Scripted} benchmark in real forks. */
record ScriptedRun(RunState runState, List<String> trace, Path logs) {
    static Options contenders(String... names) {
        var options = new Options("Scripted").param("impl", names);
        options.forks = 1;
        options.turn = Duration.ofMillis(1);
        return options;
    }

    static ScriptedRun of(Options options, Machine machine, Path scratch) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(scratch, "a run");
        Path trace = Files.createFile(folder.resolve("trace"));
        options.jvmArgs = List.of("-Dtrace=" + trace, "-Dspinners=" + (machine.canStop() ? 1 : 6));
        options.classpath = Stream.of(
                        org.openjdk.jmh.Main.class,
                        joptsimple.OptionSet.class,
                        org.apache.commons.math3.util.Pair.class)
                .map(JavaCommand::locationOf)
                .toList();
        Catalog catalog = BenchmarkDiscovery.describe(JavaCommand.locationOf(Scripted.class), options.build());
        Plan plan = JarPlanner.plan(options.build(), catalog, machine.cores());
        plan = new Plan(
                plan.entries().stream().map(entry -> briefly(entry, options)).toList(),
                plan.versus(),
                plan.contenderParam(),
                List.of(),
                List.of());
        Path logs = folder.resolve("logs");
        var runState = new RunState(plan, catalog, options.distance);
        try (var launcher = new ForkLauncher(catalog, options.build(), machine, logs)) {
            new Runner(plan, catalog, launcher, options.seed)
                    .complete(runState, Budget.of(options.build(), plan).orElse(null), _ -> {});
        }
        return new ScriptedRun(runState, Files.readAllLines(trace), logs);
    }

    /** Without the profile's least time for the warm-up, and with the test's limit. */
    private static PlanEntry briefly(PlanEntry entry, Options options) {
        Pace pace = entry.pace();
        return pace.isAdaptive()
                ? new PlanEntry(
                        entry.key(),
                        entry.suite(),
                        entry.benchmark(),
                        false,
                        entry.jvmArgs(),
                        new Pace(
                                pace.warmups(),
                                requireNonNullElse(options.warmup, Duration.ZERO),
                                options.warmupLimit,
                                pace.warmupTime(),
                                pace.iterations(),
                                pace.iterationTime(),
                                pace.elastic()),
                        entry.forks(),
                        entry.pairing(),
                        0,
                        Duration.ZERO)
                : entry;
    }

    Result result(String impl, int size) {
        return runState.results().all().stream()
                .filter(result -> result.key().params().equals(Map.of("impl", impl, "size", String.valueOf(size))))
                .findFirst()
                .orElseThrow();
    }

    List<String> events(String regex) {
        return trace.stream().filter(Pattern.compile(regex).asPredicate()).toList();
    }
}
