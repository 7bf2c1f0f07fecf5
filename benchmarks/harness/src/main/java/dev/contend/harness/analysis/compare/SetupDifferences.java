package dev.contend.harness.analysis.compare;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.model.Matching;
import dev.contend.harness.model.Setup;
import dev.contend.harness.model.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Differences in how two sources were measured, which may explain a change better than the code does. */
final class SetupDifferences {
    private static final int MOST_NOTES_ON_OPTIONS = 5;

    private SetupDifferences() {}

    static List<String> differences(Source base, Source candidate, List<Matching.Match> matches) {
        var notes = new ArrayList<String>();
        // Only some sources give the build after the version.
        note("JDK", base, candidate, ofSetups(setup -> setup.jdkVersion().replaceFirst("\\+.*", "")), notes);
        note("JVM", base, candidate, ofSetups(Setup::vmName), notes);
        note("CPU", base, candidate, source -> Stream.ofNullable(source.cpuModel()), notes);
        note("core count", base, candidate, SetupDifferences::cores, notes);
        matches.stream()
                .flatMap(match -> jvmOptions(match).stream())
                .collect(Collectors.groupingBy(change -> change, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .limit(MOST_NOTES_ON_OPTIONS)
                .forEach(change -> notes.add("The JVM options differ in " + change.getValue() + " of " + matches.size()
                        + " results: " + change.getKey() + "."));
        return notes;
    }

    private static Optional<String> jvmOptions(Matching.Match match) {
        Setup old = match.base() == null ? null : match.base().setup();
        Setup now = match.candidate() == null ? null : match.candidate().setup();
        return old == null || now == null || Set.copyOf(old.jvmArgs()).equals(Set.copyOf(now.jvmArgs()))
                ? Optional.empty()
                : Optional.of(onlyIn(old, now) + " in the base, " + onlyIn(now, old) + " now");
    }

    private static String onlyIn(Setup one, Setup other) {
        String own = one.jvmArgs().stream()
                .filter(argument -> !other.jvmArgs().contains(argument))
                .collect(joining(" "));
        return own.isEmpty() ? "no other" : own;
    }

    private static Stream<String> cores(Source source) {
        return source.machineCores() != null
                ? Stream.of(source.machineCores().toString())
                : source.results().stream()
                        .flatMap(result -> Stream.ofNullable(result.key().cores()))
                        .max(Integer::compare)
                        .stream()
                        .map(String::valueOf);
    }

    private static Function<Source, Stream<String>> ofSetups(Function<Setup, String> fact) {
        return source -> source.results().stream()
                .flatMap(result -> Stream.ofNullable(result.setup()))
                .map(fact);
    }

    private static void note(
            String what, Source base, Source candidate, Function<Source, Stream<String>> facts, List<String> notes) {
        String old = listed(facts.apply(base));
        String now = listed(facts.apply(candidate));
        if (!old.isEmpty() && !now.isEmpty() && !old.equals(now)) {
            notes.add("The " + what + " differs: " + old + " in the base, " + now + " now.");
        }
    }

    private static String listed(Stream<String> facts) {
        return facts.filter(fact -> !fact.isBlank()).distinct().sorted().collect(joining(" and "));
    }
}
