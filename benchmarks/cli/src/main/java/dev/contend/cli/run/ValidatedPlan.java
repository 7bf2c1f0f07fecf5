package dev.contend.cli.run;

import dev.contend.cli.common.BuiltInSuites;
import dev.contend.harness.format.folder.RunFolder;
import dev.contend.harness.measure.fork.BenchmarkDiscovery;
import dev.contend.harness.measure.lockstep.RunState;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.plan.Budget;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.JarPlanner;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.measure.plan.Selection;
import dev.contend.harness.measure.plan.SuitePlanner;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import dev.contend.harness.model.run.VmSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Options that have been checked against their jar, and the plan that they make. */
public record ValidatedPlan(RunOptions options, Catalog catalog, Plan plan) {
    public static RunOptions seeded(RunOptions options) {
        // Under 2^53, which is all that a JSON number can hold for most readers.
        return options.has(RunOption.SEED) ? options : options.with(RunOption.SEED, new Random().nextLong(1L << 53));
    }

    public static ValidatedPlan of(RunOptions options, BuiltInSuites builtIn, Machine machine)
            throws IOException, InterruptedException {
        if (options.has(RunOption.VMS)) {
            return onEachVm(options, builtIn, machine);
        }
        Path jar = options.get(RunOption.JAR);
        return of(options, BenchmarkDiscovery.describe(jar == null ? builtIn.jar() : jar, options), builtIn, machine);
    }

    /** Each JVM is asked and planned for by itself, since its flags and its JMH's decide how forks are started. */
    private static ValidatedPlan onEachVm(RunOptions given, BuiltInSuites builtIn, Machine machine)
            throws IOException, InterruptedException {
        RunOptions options = given.orElse(RunOptions.NONE.with(RunOption.VERSUS, VmSetup.PARAM));
        String versus = options.value(RunOption.VERSUS);
        RunOptions common = versus.equals(VmSetup.PARAM) ? options.without(RunOption.VERSUS) : options;
        var parts = new ArrayList<Plan>();
        var catalogs = new LinkedHashMap<String, Catalog>();
        var entries = new ArrayList<PlanEntry>();
        for (VmSetup vm : options.all(RunOption.VMS)) {
            try {
                ValidatedPlan part = of(vm.applyTo(common), builtIn, machine);
                if (catalogs.put(vm.name(), part.catalog) != null) {
                    throw new InputException("that name is given twice.");
                }
                if (part.plan.keys().stream().anyMatch(key -> key.params().containsKey(VmSetup.PARAM))) {
                    throw new InputException(
                            "a benchmark has a parameter 'vm' of its own. Rename it, or leave it out.");
                }
                parts.add(part.plan);
                part.plan.entries().forEach(entry -> entries.add(entry.withParam(VmSetup.PARAM, vm.name())));
            } catch (InputException e) {
                throw new InputException(
                        "--vm " + vm.name() + ": "
                                + String.valueOf(e.getMessage())
                                        .replaceFirst("^--jvm:? ", "")
                                        .replaceAll("--jvm\\b(?!-)", "--vm"),
                        e);
            }
        }
        Plan first = parts.getFirst();
        List<String> notes =
                parts.stream().flatMap(part -> part.notes().stream()).distinct().toList();
        return new ValidatedPlan(
                options,
                catalogs.firstEntry().getValue(),
                new Plan(entries, versus, first.contenderParam(), first.matchups(), notes, catalogs));
    }

    /** For an older version, which may lack some of what the options name. Its plan may be empty. */
    public static ValidatedPlan ofOlder(RunOptions options, BuiltInSuites builtIn, Machine machine)
            throws IOException, InterruptedException {
        Catalog catalog = BenchmarkDiscovery.describe(options.value(RunOption.JAR), options);
        List<String> patterns = options.all(RunOption.PATTERNS).stream()
                .filter(pattern -> holdsSuites(catalog, builtIn) || Selection.findsAny(pattern, catalog))
                .toList();
        if (patterns.isEmpty() && options.has(RunOption.PATTERNS)) {
            String versus = options.value(RunOption.VERSUS);
            return new ValidatedPlan(options, catalog, new Plan(List.of(), versus, versus, List.of(), List.of()));
        }
        var params = new HashSet<String>();
        (holdsSuites(catalog, builtIn) ? catalog.benchmarks() : Selection.ofJar(patterns, catalog))
                .forEach(benchmark -> params.addAll(benchmark.params().keySet()));
        var known = new TreeMap<>(options.params());
        known.keySet().retainAll(params);
        return of(
                options.withAll(RunOption.PATTERNS, patterns).withParams(known).without(RunOption.VERSUS),
                catalog,
                builtIn,
                machine);
    }

    private static ValidatedPlan of(RunOptions options, Catalog catalog, BuiltInSuites builtIn, Machine machine) {
        return new ValidatedPlan(
                options,
                catalog,
                holdsSuites(catalog, builtIn)
                        ? SuitePlanner.plan(options, builtIn.suites(), catalog, machine.cores())
                        : JarPlanner.plan(options, catalog, machine.cores()));
    }

    /** Another build of our own suites is planned as they are. */
    private static boolean holdsSuites(Catalog catalog, BuiltInSuites builtIn) {
        return builtIn.suites().stream()
                .flatMap(suite -> Selection.benchmarksOf(suite).stream())
                .anyMatch(catalog::has);
    }

    /** With the short turns of a check, unless the user chose their length. */
    public ValidatedPlan forCheck() {
        return options.has(RunOption.TURN) ? this : new ValidatedPlan(options, catalog, plan.finelyInterleaved());
    }

    public ValidatedPlan keeping(Predicate<PlanEntry> wanted) {
        return new ValidatedPlan(options, catalog, plan.keeping(wanted));
    }

    /** The machine, set to give forks cores at the distance that was asked for. */
    public Machine placing(Machine machine) throws InterruptedException {
        return options.has(RunOption.DISTANCE)
                ? machine.withCores(options.get(RunOption.DISTANCE) == Distance.FAR)
                : machine;
    }

    Optional<Budget> budget() {
        return Budget.of(options, plan);
    }

    public RunState runStateOf(RunFolder folder) throws IOException {
        var runState = new RunState(plan, catalog, options.get(RunOption.DISTANCE));
        folder.heats().forEach(runState::add);
        return runState;
    }
}
