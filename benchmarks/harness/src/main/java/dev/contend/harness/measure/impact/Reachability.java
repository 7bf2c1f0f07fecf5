package dev.contend.harness.measure.impact;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.measure.impact.Excerpt.Member;
import java.lang.classfile.MethodModel;
import java.lang.reflect.AccessFlag;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The methods that some benchmarks can run, by rapid type analysis (Bacon and Sweeney, 1996): a virtual call reaches the
 * methods of that signature in every class that reachable code uses. Up to the first change both builds are alike, and
 * the search ends there, so it need only follow the candidate.
 */
final class Reachability {
    private static final Set<String> MARKERS =
            Set.of("java/lang/Object", "java/lang/Record", "java/lang/Cloneable", "java/io/Serializable");

    /** The JDK may call these in any class: the methods of {@code Object}, and an enum's list of constants. */
    private static final Pattern UNIVERSAL = Pattern.compile(
            "equals\\(Ljava/lang/Object;\\)Z|(hashCode|toString|clone|finalize)\\(\\).*|values\\(\\)\\[.*");

    private static final Pattern WORDS = Pattern.compile("[^\\p{javaJavaIdentifierPart}./]+");

    /** When a method can run. One that can run in both counts as the later. */
    enum Phase {
        /** Only before the first iteration is over, so that a short fork shows what it does. */
        SET_UP,
        ANY_TIME
    }

    /** What the set-up is taken to do with each class. Code that only it could reach runs in no class that it leaves unloaded. */
    record SetUp(Predicate<String> loads, Predicate<String> initializes) {}

    /** A dynamic feature's latest use. */
    record Use(Phase phase, Member where) {}

    private final BuildDiff diff;
    private final Map<Member, Set<DynamicFeature>> featuresOfCalls;
    private final SetUp setUp;
    private final Map<String, ClassCode> used = new LinkedHashMap<>();
    private final Set<String> calledBack = new HashSet<>();
    private final Map<Member, Phase> reached = new HashMap<>();
    private final Map<String, Phase> virtualCalls = new HashMap<>();
    private final Map<DynamicFeature, Use> features = new EnumMap<>(DynamicFeature.class);
    private final Set<String> mentioned = new HashSet<>();
    private final Deque<Member> pending = new ArrayDeque<>();
    private boolean namesClassFiles;
    private boolean followsReflection;
    private @Nullable Member change;

    /** @param featuresOfCalls a cache that searches in one diff share */
    Reachability(BuildDiff diff, Map<Member, Set<DynamicFeature>> featuresOfCalls, SetUp setUp) {
        this.diff = diff;
        this.featuresOfCalls = featuresOfCalls;
        this.setUp = setUp;
    }

    /** Starts from the class that JMH has generated for a benchmark. */
    void addBenchmark(String type) {
        use(type);
        if (!used.containsKey(type)) {
            note(DynamicFeature.GENERATES_CODE, Phase.ANY_TIME, new Member(type, ClassCode.HEADER));
            return;
        }
        membersOf(type).forEach(member -> reach(member, Phase.ANY_TIME));
    }

    /** Any class that the text names may be made by whoever reads it, the JDK included. */
    void addText(String text, Phase phase) {
        WORDS.splitAsStream(text).map(word -> word.replace('.', '/')).forEach(type -> {
            use(type, phase);
            membersOf(type)
                    .filter(member -> member.name().equals("<init>"))
                    .forEach(constructor -> reach(constructor, phase));
        });
    }

    private void use(String type, Phase phase) {
        if (phase == Phase.ANY_TIME || setUp.loads.test(type) || diff.isRemoved(type)) {
            use(type);
        }
    }

    void use(String type) {
        if (used.containsKey(type) || !diff.has(type) || BuildDiff.isHarness(type)) {
            return;
        }
        var header = new Member(type, ClassCode.HEADER);
        reach(header, Phase.SET_UP);
        try {
            diff.code(type).ifPresent(code -> {
                used.put(type, code);
                code.supertypes().forEach(this::use);
            });
        } catch (IllegalArgumentException unparsable) {
            note(DynamicFeature.GENERATES_CODE, Phase.ANY_TIME, header);
        }
        List<String> hierarchy = hierarchyOf(type).toList();
        if (hierarchy.stream().anyMatch(each -> !used.containsKey(each) && !MARKERS.contains(each))) {
            calledBack.addAll(hierarchy);
        }
    }

    /** Searches until nothing more is reached, and returns the first changed member on the way. */
    Optional<Member> findChange() {
        search();
        if (change == null && useOf(DynamicFeature.INVOKES).isPresent()) {
            followsReflection = true;
            search();
        }
        return Optional.ofNullable(change);
    }

    /** The reflective call without which the change found would be out of reach. */
    Optional<Use> reflectionNeeded() {
        return useOf(DynamicFeature.INVOKES).filter(_ -> followsReflection);
    }

    private void search() {
        do {
            while (change == null && !pending.isEmpty()) {
                scan(pending.remove());
            }
            Stream.of(DynamicFeature.CONSTRUCTS, DynamicFeature.INVOKES)
                    .flatMap(feature -> useOf(feature).stream())
                    .map(Use::phase)
                    .max(Comparator.naturalOrder())
                    .ifPresent(phase -> mentioned.forEach(type -> use(type, phase)));
            used.keySet().forEach(type -> membersOf(type).forEach(this::dispatch));
        } while (change == null && !pending.isEmpty());
    }

    Optional<Use> useOf(DynamicFeature feature) {
        return Optional.ofNullable(features.get(feature));
    }

    boolean namesClassFiles() {
        return namesClassFiles;
    }

    /** Whether a method of the class is reached, where {@code *} is any. */
    boolean reaches(String type, String method) {
        return membersOf(type)
                .anyMatch(
                        member -> reached.containsKey(member) && (method.equals("*") || method.equals(member.name())));
    }

    private void reach(Member member, Phase when) {
        // Where JMH makes the states and calls their set-up for the trial.
        Phase phase = member.signature().startsWith("_jmh_tryInit") ? Phase.SET_UP : when;
        Phase before = reached.get(member);
        if (before == null || before.compareTo(phase) < 0) {
            reached.put(member, phase);
            pending.add(member);
            if (change == null && diff.changesIn(member.owner()).contains(member.signature())) {
                change = member;
            }
        }
    }

    private void scan(Member member) {
        ClassCode code = used.get(member.owner());
        if (code == null) {
            return;
        }
        Phase phase = requireNonNull(reached.get(member));
        Excerpt excerpt;
        try {
            excerpt = code.excerpt(member.signature()).orElseThrow();
        } catch (IllegalArgumentException unparsable) {
            note(DynamicFeature.GENERATES_CODE, phase, member);
            return;
        }
        MethodModel method = code.methods().get(member.signature());
        if (method != null && method.flags().has(AccessFlag.NATIVE)) {
            DynamicFeature.OPAQUE.forEach(feature -> note(feature, phase, member));
        }
        excerpt.classes.forEach(type -> use(type, phase));
        excerpt.mentions.stream().filter(diff::has).forEach(mentioned::add);
        excerpt.calls.forEach(target -> call(member, target, phase));
        excerpt.handles.forEach(target -> call(member, target, Phase.ANY_TIME));
        for (String string : excerpt.strings) {
            addText(string, phase);
            namesClassFiles |= string.endsWith(ClassPathContents.CLASS);
            if (string.equals("java.class.path")) {
                note(DynamicFeature.LOCATES_ITSELF, phase, member);
            }
        }
    }

    private void call(Member from, Member target, Phase phase) {
        featuresOfCalls
                .computeIfAbsent(target, _ -> DynamicFeature.of(target, diff.has(target.owner())))
                .forEach(feature -> note(feature, phase, from));
        String signature = target.signature();
        boolean virtual = !signature.startsWith("<init>");
        for (String type : (virtual ? hierarchyOf(target.owner()) : Stream.of(target.owner())).toList()) {
            ClassCode code = used.get(type);
            MethodModel method = code == null ? null : code.methods().get(signature);
            if (method != null || (code != null && diff.changesIn(type).contains(signature))) {
                reach(new Member(type, signature), phase);
                virtual &= !type.equals(target.owner()) || isOverridable(method);
            }
        }
        if (virtual) {
            virtualCalls.merge(signature, phase, BinaryOperator.maxBy(Comparator.naturalOrder()));
        }
    }

    /** Reaches a member of a used class if anything but a call that names its class can. */
    private void dispatch(Member member) {
        if (reached.get(member) == Phase.ANY_TIME) {
            return;
        }
        String name = member.name();
        if (name.equals("<clinit>")) {
            reach(member, setUp.initializes.test(member.owner()) ? Phase.SET_UP : Phase.ANY_TIME);
            return;
        }
        reflectionNeeded().ifPresent(use -> reach(member, use.phase));
        if (name.equals("<init>")) {
            useOf(DynamicFeature.CONSTRUCTS).ifPresent(use -> reach(member, use.phase));
            return;
        }
        boolean overridable =
                isOverridable(requireNonNull(used.get(member.owner())).methods().get(member.signature()));
        Phase called = virtualCalls.get(member.signature());
        if (UNIVERSAL.matcher(member.signature()).matches() || (overridable && calledBack.contains(member.owner()))) {
            reach(member, Phase.ANY_TIME);
        } else if (overridable && called != null) {
            reach(member, called);
        }
    }

    /** A method that only the base has may have been. */
    private static boolean isOverridable(@Nullable MethodModel method) {
        return method == null
                || !(method.flags().has(AccessFlag.STATIC) || method.flags().has(AccessFlag.PRIVATE));
    }

    /** The methods of a used class, with those that only the base has. */
    private Stream<Member> membersOf(String type) {
        ClassCode code = used.get(type);
        return code == null
                ? Stream.empty()
                : Stream.concat(code.methods().keySet().stream(), diff.changesIn(type).stream())
                        .map(signature -> new Member(type, signature));
    }

    private Stream<String> hierarchyOf(String type) {
        ClassCode code = used.get(type);
        return Stream.concat(
                Stream.of(type),
                code == null ? Stream.empty() : code.supertypes().stream().flatMap(this::hierarchyOf));
    }

    void note(DynamicFeature feature, Phase phase, Member where) {
        features.merge(feature, new Use(phase, where), (old, now) -> old.phase.compareTo(phase) < 0 ? now : old);
    }
}
