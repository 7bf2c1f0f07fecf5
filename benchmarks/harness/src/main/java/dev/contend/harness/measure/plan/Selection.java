package dev.contend.harness.measure.plan;

import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import dev.contend.harness.model.run.Profile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Picks benchmarks by the user's patterns: each is a suite's name, or else a regular expression as in JMH. */
public final class Selection {
    private Selection() {}

    /** The chosen benchmarks' names. With no pattern, all of them. */
    public static Set<String> ofSuites(List<String> patterns, List<Suite> suites) {
        var bySuite = new LinkedHashMap<String, List<String>>();
        suites.forEach(suite -> bySuite.put(suite.name(), benchmarksOf(suite)));
        return select(patterns, bySuite.values().stream().flatMap(List::stream).toList(), bySuite);
    }

    /** Those that a regular expression chose, and not only their suite's name. */
    static Set<String> byExpression(List<String> patterns, List<Suite> suites) {
        var expressions = patterns.stream()
                .filter(pattern ->
                        suites.stream().noneMatch(suite -> suite.name().equals(pattern)))
                .toList();
        return expressions.isEmpty() ? Set.of() : ofSuites(expressions, suites);
    }

    public static List<BenchmarkInfo> ofJar(List<String> patterns, Catalog catalog) {
        var chosen = select(
                patterns, catalog.benchmarks().stream().map(BenchmarkInfo::name).toList(), Map.of());
        return catalog.benchmarks().stream()
                .filter(benchmark -> chosen.contains(benchmark.name()))
                .toList();
    }

    public static boolean findsAny(String pattern, Catalog catalog) {
        return catalog.benchmarks().stream()
                .map(BenchmarkInfo::name)
                .anyMatch(compile(pattern).asPredicate());
    }

    public static List<String> benchmarksOf(Suite suite) {
        return suite.workloads(Profile.FULL, 2).stream()
                .map(Workload::benchmark)
                .distinct()
                .toList();
    }

    private static Set<String> select(
            List<String> patterns, List<String> benchmarks, Map<String, List<String>> suites) {
        var chosen = new LinkedHashSet<>(patterns.isEmpty() ? benchmarks : List.of());
        for (String pattern : patterns) {
            List<String> matches = suites.get(pattern);
            if (matches == null) {
                matches = benchmarks.stream()
                        .filter(compile(pattern).asPredicate())
                        .toList();
            }
            if (matches.isEmpty()) {
                var names = new ArrayList<>(suites.keySet());
                benchmarks.forEach(name -> names.add(ResultKey.shortName(name)));
                throw Spelling.unknown(
                        "No " + (suites.isEmpty() ? "" : "suite or ") + "benchmark matches '" + pattern + "'",
                        pattern,
                        names);
            }
            chosen.addAll(matches);
        }
        return chosen;
    }

    private static Pattern compile(String pattern) {
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw new InputException(
                    "'" + pattern + "' is not a regular expression: " + e.getDescription() + ". See 'contend list'.",
                    e);
        }
    }
}
