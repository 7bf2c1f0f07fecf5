package dev.contend.harness.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The results of one run, in the order in which to show them.
 *
 * @param versus the parameter whose values are the contenders; results that differ only in it form one case
 * @param traits by the full name of each built-in benchmark
 */
public record Results(List<Result> all, String versus, List<Matchup> matchups, Map<String, BenchmarkTraits> traits) {
    public static final String DEFAULT_VERSUS = "impl";

    /** The parameter that counted messages are plotted against. */
    public static final String NODES = "nodes";

    public Results {
        all = List.copyOf(all);
        matchups = List.copyOf(matchups);
    }

    public Results(List<Result> all, String versus, List<Matchup> matchups) {
        this(all, versus, matchups, Map.of());
    }

    /** The contenders of each case. A benchmark without the {@code versus} parameter gives cases of one. */
    public Map<ResultKey, List<Result>> byCase() {
        return all.stream().collect(groupingBy(result -> result.key().without(versus), LinkedHashMap::new, toList()));
    }
}
