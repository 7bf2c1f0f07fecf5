package dev.contend.harness.report.page;

import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.report.chart.Chart;
import dev.contend.harness.report.text.DisplayNames;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Numbers every result's key that a report mentions, and says how the page names, groups and filters it. */
final class KeyIndex {
    /**
     * @param name of its case
     * @param shortName tells it from the rest of its suite
     * @param facets its value for each filter, by the filter's name in the URL
     */
    record Entry(String name, String shortName, int workload, Map<String, String> facets) {}

    /** @param charted whether any chart shows it, other than among a comparison's changes */
    record Workload(String suite, String method, String name, String fullName, boolean charted) {}

    record Facet(String id, String label) {}

    private static final String PARAMETER = "param.";

    private final String versus;
    private final Map<String, BenchmarkTraits> traits;
    private final DisplayNames names;
    private final Map<ResultKey, Integer> numbers = new LinkedHashMap<>();
    private final Map<ResultKey, Integer> workloadNumbers = new LinkedHashMap<>();
    private final Set<ResultKey> charted = new HashSet<>();
    private final List<Entry> entries;

    KeyIndex(Report report, List<Chart> charts) {
        versus = report.results().versus();
        traits = report.results().traits();
        report.results().all().forEach(result -> add(result.key()));
        if (report.comparison() != null) {
            report.comparison().judgements().forEach(judgement -> add(judgement.key()));
        }
        if (report.history() != null) {
            report.history().trends().forEach(trend -> add(trend.key()));
        }
        for (Chart chart : charts) {
            chart.results().forEach(this::add);
            if (chart.kind() != Chart.Kind.CHANGES) {
                chart.results().forEach(key -> charted.add(workloadOf(key)));
            }
        }
        names = new DisplayNames(List.copyOf(numbers.keySet()), versus);
        entries = numbers.keySet().stream().map(this::entry).toList();
    }

    /** A built-in suite by the name that {@code run} takes; anyone else's benchmarks by their class. */
    String suite(ResultKey key) {
        return suite(key, traits);
    }

    static String suite(ResultKey key, Map<String, BenchmarkTraits> traits) {
        String className = className(key);
        BenchmarkTraits builtIn = traits.get(key.benchmark());
        if (builtIn != null) {
            return builtIn.suite();
        }
        return className.isEmpty() ? "Benchmarks" : DisplayNames.printable(className);
    }

    DisplayNames names() {
        return names;
    }

    int number(ResultKey key) {
        return Objects.requireNonNull(numbers.get(key));
    }

    int workload(ResultKey key) {
        return Objects.requireNonNull(workloadNumbers.get(workloadOf(key)));
    }

    List<Entry> all() {
        return entries;
    }

    List<Workload> workloads() {
        return workloadNumbers.keySet().stream()
                .map(key -> new Workload(
                        suite(key),
                        DisplayNames.printable(
                                key.benchmark().substring(key.benchmark().lastIndexOf('.') + 1)),
                        withinSuite(key),
                        names.of(key),
                        charted.contains(key)))
                .toList();
    }

    /** Only those that can tell one key from another. */
    List<Facet> facets() {
        return entries.stream()
                .flatMap(entry -> entry.facets().keySet().stream())
                .distinct()
                .filter(id -> entries.stream()
                        .anyMatch(entry -> !Objects.equals(
                                entry.facets().get(id),
                                entries.getFirst().facets().get(id))))
                .sorted(Comparator.comparing((String id) -> id.startsWith(PARAMETER) ? id : ""))
                .map(id -> new Facet(id, id.startsWith(PARAMETER) ? id.substring(PARAMETER.length()) : id))
                .toList();
    }

    private void add(ResultKey key) {
        numbers.putIfAbsent(key, numbers.size());
        workloadNumbers.putIfAbsent(workloadOf(key), workloadNumbers.size());
    }

    private Entry entry(ResultKey key) {
        var facets = new LinkedHashMap<String, String>();
        facets.put("suite", suite(key));
        if (key.threads() != null) {
            facets.put("threads", key.threads().toString());
        }
        if (key.cores() != null) {
            facets.put("cores", key.cores().toString());
        }
        facets.put("mode", key.mode().shortName());
        key.params()
                .forEach((name, value) -> facets.put(
                        name.equals(versus) ? "contender" : PARAMETER + DisplayNames.printable(name),
                        DisplayNames.value(value)));
        return new Entry(names.of(key.without(versus)), withinSuite(key), workload(key), facets);
    }

    private ResultKey workloadOf(ResultKey key) {
        return new ResultKey(
                key.benchmark(), key.mode(), null, null, key.without(versus).params());
    }

    private String withinSuite(ResultKey key) {
        String name = names.of(key);
        String prefix = DisplayNames.printable(className(key)) + ".";
        return name.startsWith(prefix) ? name.substring(prefix.length()) : name;
    }

    private static String className(ResultKey key) {
        return key.shortName().substring(0, Math.max(0, key.shortName().lastIndexOf('.')));
    }
}
