package dev.contend.harness.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the contenders of a case differ in.
 *
 * @param isNamePart whether it is no parameter, but the method or the class in a benchmark's name
 */
public record Versus(String name, boolean isNamePart) {
    /** Rivals are often the methods of a class, or one method in several classes. */
    public static final List<String> NAME_PARTS = List.of("method", "class");

    /** A parameter of that name goes before a part of the benchmark's name. */
    public static Versus of(String name, Stream<ResultKey> keys) {
        return new Versus(
                name,
                NAME_PARTS.contains(name) && keys.noneMatch(key -> key.params().containsKey(name)));
    }

    /** A part of the name becomes a parameter, and a star stands in its place. Files keep the real key. */
    public ResultKey asContender(ResultKey key) {
        if (!isNamePart) {
            return key;
        }
        String benchmark = key.benchmark();
        int lastDot = benchmark.lastIndexOf('.');
        int from = (name.equals("method") ? lastDot : benchmark.lastIndexOf('.', lastDot - 1)) + 1;
        int to = name.equals("method") ? benchmark.length() : Math.max(0, lastDot);
        var params = new HashMap<>(key.params());
        params.put(name, benchmark.substring(from, to));
        return new ResultKey(
                benchmark.substring(0, from) + "*" + benchmark.substring(to),
                key.mode(),
                key.threads(),
                key.cores(),
                params);
    }

    /** What a key shares with its rivals. */
    public ResultKey caseOf(ResultKey key) {
        return asContender(key).without(name);
    }

    public Optional<String> contenderIn(ResultKey key) {
        return Optional.ofNullable(asContender(key).params().get(name));
    }

    /** The results under their keys as contenders, and each benchmark's scores in one unit, so that they can be ranked. */
    public Results arrange(List<Result> results, List<Matchup> matchups) {
        var units = new CommonUnits();
        var arranged = new ArrayList<Result>();
        for (Result result : results) {
            ResultKey key = asContender(result.key());
            var benchmark = new ResultKey(key.benchmark(), key.mode(), null, null, Map.of());
            List<Metric> metrics = result.metrics().stream()
                    .map(metric -> units.align(benchmark, metric))
                    .toList();
            arranged.add(
                    new Result(key, metrics, result.latencies(), result.setup(), result.failure(), result.warnings()));
        }
        return new Results(arranged, name, name.equals(Results.DEFAULT_VERSUS) ? matchups : List.of());
    }
}
