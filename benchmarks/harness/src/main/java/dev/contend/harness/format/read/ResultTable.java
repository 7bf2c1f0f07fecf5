package dev.contend.harness.format.read;

import dev.contend.harness.format.read.ParsedResults.Found;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers a table's rows, in any order, into results. */
final class ResultTable {
    private final List<Row> rows = new ArrayList<>();

    void add(Row row) {
        rows.add(row);
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    /** Empties the table. A result that it has twice comes twice. */
    List<Found> drain(ParsedResults parsed) {
        Numbers numbers =
                Numbers.of(rows.stream().flatMap(row -> row.numbers().stream()).toList());
        var groups = new ArrayList<Map<String, Row>>();
        var latest = new HashMap<ResultKey, Map<String, Row>>();
        for (Row row : rows) {
            Map<String, Row> group = latest.get(row.key());
            if (group == null || group.containsKey(row.metric())) {
                group = new LinkedHashMap<>();
                groups.add(group);
                latest.put(row.key(), group);
            }
            group.put(row.metric(), row);
        }
        rows.clear();
        var results = new ArrayList<Found>();
        for (Map<String, Row> group : groups) {
            Row primary = group.remove(Metric.PRIMARY);
            if (primary == null) {
                Row row = group.values().iterator().next();
                parsed.warn(row.place()
                        .says(row.metric() + " of " + row.key().describe()
                                + " is left out: it belongs to no row with a score."));
            } else {
                results.add(new Found(result(primary, group.values(), numbers), primary.place()));
            }
        }
        return results;
    }

    private static Result result(Row primary, Iterable<Row> secondaries, Numbers numbers) {
        Metric score = primary.toMetric(numbers);
        if (score == null) {
            return Result.failed(primary.key(), "it has no score");
        }
        var metrics = new ArrayList<>(List.of(score));
        for (Row row : secondaries) {
            Metric metric = row.toMetric(numbers);
            if (metric != null) {
                metrics.add(metric);
            }
        }
        return new Result(
                primary.key(),
                metrics,
                List.of(),
                null,
                null,
                primary.isRounded(numbers) ? List.of(Result.ROUNDED) : List.of());
    }
}
