package dev.contend.harness.measure.plan;

import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.Profile;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Plans the built-in suites: their profile's cases, with the axes that the user named replaced. */
public final class SuitePlanner {
    private static final String IMPL = Results.DEFAULT_VERSUS;
    private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");

    private final RunOptions options;
    private final Catalog catalog;
    private final AxisOverrides axes;
    private final Set<PlanEntry> entries = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** For each parameter, the suites that have it but know none of the user's values. */
    private final Map<String, Set<String>> unmatchedSuites = new LinkedHashMap<>();

    private SuitePlanner(RunOptions options, Catalog catalog, int machineCores) {
        this.options = options;
        this.catalog = catalog;
        this.axes = new AxisOverrides(options, machineCores);
    }

    public static Plan plan(RunOptions options, List<Suite> suites, Catalog catalog, int machineCores) {
        Set<String> chosen = Selection.ofSuites(options.all(RunOption.PATTERNS), suites);
        Set<String> named = Selection.byExpression(options.all(RunOption.PATTERNS), suites);
        var workloads = new LinkedHashMap<Suite, List<Workload>>();
        for (Suite suite : suites) {
            var selected = (options.isTour()
                            ? suite.tour(machineCores).stream()
                            : casesOf(suite, options.value(RunOption.PROFILE), machineCores, named))
                    .filter(workload -> chosen.contains(workload.benchmark()) && catalog.has(workload.benchmark()))
                    .toList();
            if (!selected.isEmpty()) {
                workloads.put(suite, selected);
            }
        }
        return new SuitePlanner(onHosts(options, workloads.keySet()), catalog, machineCores).plan(workloads);
    }

    private static RunOptions onHosts(RunOptions options, Set<Suite> suites) {
        if (!options.has(RunOption.HOSTS)) {
            return options;
        }
        var params = new TreeMap<String, List<String>>();
        suites.forEach(suite -> params.putAll(suite.paramsOnHosts(options)));
        if (params.isEmpty()) {
            throw new InputException("--hosts: only the distributed suites run on hosts, and none is chosen.");
        }
        params.putAll(options.params());
        return options.withParams(params);
    }

    /** A benchmark that the user named, and for which the profile has no time, brings its cases from the full one. */
    private static Stream<Workload> casesOf(Suite suite, Profile profile, int cores, Set<String> named) {
        List<Workload> own = suite.workloads(profile, cores);
        return Stream.concat(
                own.stream(),
                suite.workloads(Profile.FULL, cores).stream()
                        .filter(extra -> named.contains(extra.benchmark())
                                && own.stream()
                                        .noneMatch(each -> each.benchmark().equals(extra.benchmark()))));
    }

    private Plan plan(Map<Suite, List<Workload>> workloads) {
        checkJdk();
        axes.requireKnown(workloads.values().stream()
                .flatMap(List::stream)
                .flatMap(workload -> SuiteChoices.axesOf(workload).keySet().stream())
                .toList());
        var userClasses = UserClasses.admit(options, workloads.keySet());
        var suites = new LinkedHashMap<SuiteChoices, List<Workload>>();
        workloads.forEach((suite, selected) -> suites.put(
                new SuiteChoices(suite, options.params(), userClasses.getOrDefault(suite, List.of())), selected));
        options.params()
                .forEach((name, values) ->
                        values.forEach(value -> SuiteChoices.requireAllowed(name, value, suites.keySet())));
        suites.forEach((choices, selected) -> selected.forEach(workload -> add(choices, workload)));
        unmatchedSuites.forEach((name, left) -> notes.add("-p " + name + " names no value of " + String.join(", ", left)
                + ", whose cases with that parameter are left out."));
        if (entries.isEmpty()) {
            throw new InputException("Nothing is left to measure. " + String.join(" ", notes));
        }
        var matchups = workloads.keySet().stream()
                .flatMap(suite -> suite.matchups().stream())
                .toList();
        String versus = options.value(RunOption.VERSUS);
        return new Plan(
                List.copyOf(entries), versus, IMPL, versus.equals(IMPL) ? matchups : List.of(), List.copyOf(notes));
    }

    private void checkJdk() {
        var jdk = Runtime.Version.parse(catalog.jdkVersion());
        if (catalog.benchmarks().stream().anyMatch(BenchmarkInfo::needsNewerJdk)) {
            throw new InputException("--jvm: the built-in suites need Java 25, and this is " + jdk.feature()
                    + ". An older JDK can run your own --jar.");
        }
        if (jdk.feature() == 25 && jdk.update() < 3) {
            notes.add("On JDK 25 before 25.0.3 a virtual thread can stay parked for ever (JDK-8369227),"
                    + " which would be reported as a contender's hang.");
        }
    }

    private void add(SuiteChoices choices, Workload workload) {
        Optional<String> unset = choices.parameterWithoutValue(workload);
        if (unset.isPresent()) {
            unmatchedSuites
                    .computeIfAbsent(unset.get(), _ -> new LinkedHashSet<>())
                    .add(choices.suite().name());
            return;
        }
        BenchmarkInfo benchmark = catalog.benchmarks().stream()
                .filter(candidate -> candidate.name().equals(workload.benchmark()))
                .findFirst()
                .orElseThrow();
        String name = ResultKey.shortName(workload.benchmark());
        if (workload.fixedThreads() && !axes.threads(workload.threads()).equals(List.of(workload.threads()))) {
            notes.add("--threads does not apply to " + name + ".");
        }
        for (int cores : axes.cores(workload.cores())) {
            if (cores < workload.leastCores()) {
                notes.add(name + " needs " + workload.leastCores() + " cores and is left out on " + cores + ".");
                continue;
            }
            for (int threads :
                    workload.fixedThreads() ? List.of(workload.threads()) : axes.threads(workload.threads())) {
                for (var setting : choices.settings(workload)) {
                    var key = new ResultKey(benchmark.name(), benchmark.mode(), threads, cores, setting);
                    if (canRun(choices, key)) {
                        entries.add(entry(choices.suite(), benchmark, key));
                    }
                }
            }
        }
    }

    /** Notes the reason if it cannot, unless it is only a profile's contender that does not suit the case. */
    private boolean canRun(SuiteChoices choices, ResultKey key) {
        Optional<String> objection = choices.suite().objectionToCase(key);
        objection.ifPresent(reason ->
                notes.add(ResultKey.shortName(key.benchmark()) + " " + reason + "; its other cases are left out."));
        String contender = key.params().get(IMPL);
        if (objection.isEmpty() && contender != null) {
            objection = choices.objection(contender, key);
            if (choices.wasNamed(contender)) {
                objection.ifPresent(
                        reason -> notes.add("Left out where it does not fit: " + contender + " " + reason + "."));
            }
        }
        return objection.isEmpty();
    }

    /** On one core the JVM would switch collectors, and {@code --cores} would change two things. It refuses to be given two. */
    private List<String> collector() {
        return catalog.inputArguments().stream().anyMatch(COLLECTOR.asMatchPredicate())
                ? List.of()
                : List.of("-XX:+UseG1GC");
    }

    private PlanEntry entry(Suite suite, BenchmarkInfo benchmark, ResultKey key) {
        return new PlanEntry(
                key,
                suite.name(),
                benchmark,
                true,
                Stream.of(benchmark.jvmArgs(), collector(), suite.jvmArgs(key), options.all(RunOption.JVM_ARGS))
                        .flatMap(List::stream)
                        .toList(),
                suite.pace(options.value(RunOption.PROFILE), key).adjustedTo(options),
                Objects.requireNonNullElse(
                        options.get(RunOption.FORKS), suite.forks(options.value(RunOption.PROFILE), key)),
                Objects.requireNonNullElse(options.get(RunOption.PAIRING), suite.pairing(key.benchmark())),
                suite.memoryOfChildren(key),
                suite.usualOverrun(key));
    }
}
