package dev.contend.harness.measure.impact;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.measure.impact.Excerpt.Member;
import dev.contend.harness.measure.impact.Impact.Level;
import dev.contend.harness.measure.impact.Reachability.Phase;
import dev.contend.harness.measure.impact.Reachability.SetUp;
import dev.contend.harness.measure.impact.Reachability.Use;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ResultKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which benchmarks a change can affect. Whatever it cannot rule out is affected. */
public final class ChangeImpact {
    private static final Pattern GENERATED_CLASS = Pattern.compile("[^\\s,=]+\\.[^\\s,=]+_jmh(?:Test)?(?=[\\s,=])");
    private static final Pattern COMPILER_HINT = Pattern.compile("-XX:CompileCommand=\\w+,([^.*]+)\\.([^.]+)");
    private static final Pattern AGENT =
            Pattern.compile("-(javaagent|agentlib|agentpath|Xbootclasspath|-patch-module).*");

    /** It may name a file that names a class, as a configuration of logging does. */
    private static final Pattern JDK_PROPERTY = Pattern.compile("-D(java|javax|jdk|sun)\\..*");

    private static final Member JVM = new Member("a JVM argument", ClassCode.HEADER);

    private final BuildDiff diff;
    private final List<String> inputArguments;
    private final List<String> otherFlags;
    private final Map<Member, Set<DynamicFeature>> featuresOfCalls = new HashMap<>();

    /** Shows what the set-ups of some of the candidate's benchmarks load. It leaves out those that it cannot tell. */
    public interface Probe {
        Map<ResultKey, LoadedClasses> observe(List<PlanEntry> entries) throws IOException, InterruptedException;
    }

    /** By their internal names. */
    public record LoadedClasses(Set<String> loaded, Set<String> initialized) {}

    private ChangeImpact(BuildDiff diff, Catalog base, Catalog candidate) {
        this.diff = diff;
        inputArguments = candidate.inputArguments();
        var inBase = new HashSet<>(base.flags());
        var inCandidate = new HashSet<>(candidate.flags());
        otherFlags = Stream.concat(base.flags().stream(), candidate.flags().stream())
                .filter(flag -> inBase.contains(flag) != inCandidate.contains(flag))
                .toList();
    }

    /** For each key that both lists have. */
    public static Map<ResultKey, Impact> of(
            Catalog base, List<PlanEntry> baseEntries, Catalog candidate, List<PlanEntry> entries, Probe probe)
            throws IOException, InterruptedException {
        Map<ResultKey, PlanEntry> older =
                baseEntries.stream().collect(Collectors.toMap(PlanEntry::key, entry -> entry));
        var impacts = new HashMap<ResultKey, Impact>();
        var alike = new ArrayList<PlanEntry>();
        for (PlanEntry entry : entries) {
            PlanEntry old = older.get(entry.key());
            if (old != null && settings(old).equals(settings(entry))) {
                alike.add(entry);
            } else if (old != null) {
                impacts.put(entry.key(), new Impact(Level.CHANGED, "its annotations or JVM arguments differ"));
            }
        }
        try (var diff = new BuildDiff(base, candidate)) {
            impacts.putAll(new ChangeImpact(diff, base, candidate).assess(alike, probe));
        }
        return impacts;
    }

    private static List<Object> settings(PlanEntry entry) {
        return List.of(entry.benchmark().listEntry(), entry.jvmArgs(), entry.pace());
    }

    private Map<ResultKey, Impact> assess(List<PlanEntry> entries, Probe probe)
            throws IOException, InterruptedException {
        var impacts = new HashMap<ResultKey, Impact>();
        // One search clears them all at once, as after a change to the docs.
        boolean allClear = atWorst(entries).equals(Impact.NONE);
        entries.forEach(entry -> impacts.put(entry.key(), allClear ? Impact.NONE : withoutProbe(entry)));
        List<PlanEntry> unprobed = entries.stream()
                .filter(entry -> requireNonNull(impacts.get(entry.key())).level() == Level.UNPROBED)
                .toList();
        Map<ResultKey, LoadedClasses> seen = unprobed.isEmpty() ? Map.of() : probe.observe(unprobed);
        unprobed.stream()
                .filter(entry -> seen.containsKey(entry.key()))
                .forEach(entry -> impacts.put(entry.key(), withProbe(entry, requireNonNull(seen.get(entry.key())))));
        return impacts;
    }

    /** A probe is worth its time only where the set-up makes the difference. */
    private Impact withoutProbe(PlanEntry entry) {
        Impact worst = atWorst(List.of(entry));
        if (worst.equals(Impact.NONE)) {
            return worst;
        }
        Impact best = judge(search(List.of(entry), new SetUp(_ -> false, _ -> true)));
        return best.equals(Impact.NONE) ? new Impact(Level.UNPROBED, worst.reason()) : best;
    }

    /** If the set-up may load anything. */
    private Impact atWorst(List<PlanEntry> entries) {
        Reachability reach = search(entries, new SetUp(_ -> true, _ -> false));
        Impact impact = judge(reach);
        return impact.equals(Impact.NONE)
                ? whether(reach.useOf(DynamicFeature.LOADS_CLASSES), "loads classes by name", diff::anyChange)
                        .map(reason -> new Impact(Level.DOUBTED, reason))
                        .orElse(impact)
                : impact;
    }

    private Impact withProbe(PlanEntry entry, LoadedClasses seen) {
        Reachability reach = search(List.of(entry), new SetUp(seen.loaded::contains, seen.initialized::contains));
        seen.loaded.forEach(reach::use);
        return judge(reach);
    }

    private Reachability search(List<PlanEntry> entries, SetUp setUp) {
        var reach = new Reachability(diff, featuresOfCalls, setUp);
        entries.forEach(entry -> addRoots(entry, reach));
        diff.jdkServiceProviders().forEach(provider -> reach.addText(provider, Phase.ANY_TIME));
        return reach;
    }

    private Impact judge(Reachability reach) {
        return diff.changeInHarness()
                .map(ChangeImpact::changed)
                .or(() -> reach.findChange()
                        .map(Member::describe)
                        .map(what -> whether(reach.reflectionNeeded(), "uses reflection", () -> Optional.of(what))
                                .map(reason -> new Impact(Level.DOUBTED, reason))
                                .orElse(changed(what))))
                .or(() -> otherFlags.stream()
                        .filter(flag -> applies(flag, reach))
                        .findFirst()
                        .map(ChangeImpact::changed))
                .or(() -> doubt(reach).map(reason -> new Impact(Level.DOUBTED, reason)))
                .orElse(Impact.NONE);
    }

    private static Impact changed(String what) {
        return new Impact(Level.CHANGED, what + " differs");
    }

    private void addRoots(PlanEntry entry, Reachability reach) {
        reach.addBenchmark(generatedClass(entry));
        entry.key().params().values().forEach(value -> reach.addText(value, Phase.SET_UP));
        Stream.concat(entry.jvmArgs().stream(), inputArguments.stream()).forEach(argument -> {
            reach.addText(argument, Phase.ANY_TIME);
            if (AGENT.matcher(argument).matches()) {
                reach.note(DynamicFeature.GENERATES_CODE, Phase.ANY_TIME, JVM);
            } else if (JDK_PROPERTY.matcher(argument).matches()) {
                DynamicFeature.OPAQUE.forEach(feature -> reach.note(feature, Phase.SET_UP, JVM));
            }
        });
    }

    /** Its internal name. */
    static String generatedClass(PlanEntry entry) {
        Matcher name = GENERATED_CLASS.matcher(entry.benchmark().listEntry());
        return (name.find() ? name.group() : "JMH's generated class").replace('.', '/');
    }

    private static boolean applies(String flag, Reachability reach) {
        Matcher hint = COMPILER_HINT.matcher(flag);
        return !hint.matches() || reach.reaches(hint.group(1), hint.group(2));
    }

    private Optional<String> doubt(Reachability reach) {
        Optional<Use> loads = reach.useOf(DynamicFeature.LOADS_CLASSES);
        Optional<Use> reads = reach.useOf(DynamicFeature.READS_RESOURCES);
        return reach.useOf(DynamicFeature.LOCATES_ITSELF)
                .map(use -> use.where().describe() + " can find the files beside its jar")
                .or(() -> whether(reads, "reads resources", diff::changedResource))
                .or(() ->
                        whether(reads.filter(_ -> reach.namesClassFiles()), "reads resources", diff::changedClassFile))
                .or(() -> whether(
                        reach.useOf(DynamicFeature.GENERATES_CODE), "brings code that cannot be read", diff::anyChange))
                .or(() -> whether(
                        loads.filter(use -> use.phase() == Phase.ANY_TIME),
                        "can load classes by name at any time",
                        diff::anyChange))
                // A probe of the candidate would not show that the base had found it.
                .or(() -> whether(loads, "loads classes by name", diff::removedClass));
    }

    private static Optional<String> whether(Optional<Use> use, String does, Supplier<Optional<String>> change) {
        return use.flatMap(
                by -> change.get().map(what -> by.where().describe() + " " + does + ", and " + what + " differs"));
    }
}
