package dev.contend.harness.chart;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.contend.harness.compare.Comparison;
import dev.contend.harness.history.History;
import dev.contend.harness.report.Names;
import dev.contend.harness.report.Verdicts;
import dev.contend.harness.result.Latencies;
import dev.contend.harness.result.Metric;
import dev.contend.harness.result.Mode;
import dev.contend.harness.result.Result;
import dev.contend.harness.result.ResultKey;
import dev.contend.harness.result.Results;
import dev.contend.harness.stats.Ranking;
import dev.contend.harness.stats.Ranking.Place;
import dev.contend.harness.write.FileNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Decides which charts a run gets, and what goes into each. */
public final class Charts {
    /** More lone benchmarks than fit on a screen go on in a further chart. */
    private static final int MOST_ROWS = 40;

    private record Family(String className, Mode mode, String unit) {}

    private final Results results;
    private final Names names;
    private final Styles styles;
    private final List<Result> scored = new ArrayList<>();
    private final List<Chart> charts = new ArrayList<>();

    private Charts(Results results) {
        this.results = results;
        names = new Names(results);
        styles = Styles.of(results);
    }

    public static List<Chart> of(Comparison comparison) {
        return List.of();
    }

    public static List<Chart> of(History history) {
        return List.of();
    }

    public static List<Chart> of(Results results) {
        return new Charts(results).describeAll();
    }

    private List<Chart> describeAll() {
        var lone = new ArrayList<Result>();
        results.byCase().forEach((key, contenders) -> {
            var ranking = Ranking.of(contenders);
            // Legends keep the order of the run, so that they read the same in every chart.
            var scoredHere = new ArrayList<>(contenders);
            scoredHere.removeAll(ranking.unranked());
            scored.addAll(scoredHere);
            if (contenders.size() == 1) {
                lone.addAll(scoredHere);
            } else if (!scoredHere.isEmpty()) {
                var rows = ranking.places().stream()
                        .map(Place::result)
                        .map(result -> row(names.contender(result), result))
                        .toList();
                charts.add(ScoreChart.of("case_" + FileNames.of(key), title(names.of(key), scoredHere), rows));
            }
            addLatency(key, scoredHere);
        });
        group(lone, Charts::family).forEach(this::addLone);
        addScaling(
                "threads",
                ResultKey::threads,
                key -> new ResultKey(key.benchmark(), key.mode(), null, key.cores(), key.params()));
        addScaling(
                "cores",
                ResultKey::cores,
                key -> new ResultKey(key.benchmark(), key.mode(), key.threads(), null, key.params()));
        addMessages();
        return List.copyOf(charts);
    }

    private void addLatency(ResultKey key, List<Result> members) {
        var tails = members.stream()
                .filter(result -> !result.latencies().isEmpty())
                .map(result -> new CurveChart.Tail(
                        names.contender(result), style(result), Latencies.merge(result.latencies())))
                .filter(tail -> tail.latencies().getTotalCount() > 0)
                .toList();
        if (!tails.isEmpty()) {
            charts.add(CurveChart.latency("latency_" + FileNames.of(key), names.of(key), tails));
        }
    }

    private void addLone(Family family, List<Result> members) {
        String simpleName =
                Names.printable(family.className().substring(family.className().lastIndexOf('.') + 1));
        int pages = Math.ceilDiv(members.size(), MOST_ROWS);
        var key = new ResultKey(family.className(), family.mode(), null, null, Map.of("in", family.unit()));
        for (int page = 1; page <= pages; page++) {
            var rows = members.stream()
                    .skip((page - 1L) * MOST_ROWS)
                    .limit(MOST_ROWS)
                    .map(result -> row(withoutPrefix(names.of(result.key()), simpleName + "."), result))
                    .toList();
            charts.add(ScoreChart.of(
                    "scores_" + FileNames.of(key) + (page == 1 ? "" : "_" + page),
                    title(simpleName.isEmpty() ? "Benchmarks" : simpleName, members)
                            + (pages == 1 ? "" : " (" + page + " of " + pages + ")"),
                    rows));
        }
    }

    private void addScaling(
            String axis, Function<ResultKey, @Nullable Integer> count, UnaryOperator<ResultKey> withoutCount) {
        group(scored, result -> withoutCount.apply(result.key().without(results.versus())))
                .forEach((workload, members) -> {
                    var curves = new LinkedHashMap<String, CurveChart.Scaling>();
                    for (var result : members) {
                        Integer position = count.apply(result.key());
                        if (position != null && position > 0) {
                            curves.computeIfAbsent(
                                            names.contender(result),
                                            name -> new CurveChart.Scaling(
                                                    name, style(result), new TreeMap<Integer, Metric>()))
                                    .scores()
                                    .put(position, result.primary().orElseThrow());
                        }
                    }
                    if (curves.values().stream()
                            .anyMatch(curve -> curve.scores().size() > 1)) {
                        charts.add(CurveChart.scaling(
                                axis + "_" + FileNames.of(workload),
                                title(names.of(workload), members),
                                axis,
                                List.copyOf(curves.values())));
                    }
                });
    }

    private void addMessages() {
        var counted = scored.stream()
                .filter(result -> result.metric(Metric.MESSAGES).isPresent() && nodes(result) > 0)
                .toList();
        group(counted, result -> result.key().without(results.versus()).without(Metric.NODES))
                .forEach((workload, members) -> {
                    var curves = new ArrayList<MessageChart.Curve>();
                    group(members, names::contender)
                            .forEach((name, own) -> curves.add(new MessageChart.Curve(
                                    name,
                                    styles.of(name),
                                    byNodes(own, Metric.MESSAGES),
                                    byNodes(own, Metric.EXPECTED_MESSAGES))));
                    if (curves.stream().anyMatch(curve -> curve.counted().size() > 1)) {
                        charts.add(MessageChart.of("messages_" + FileNames.of(workload), names.of(workload), curves));
                    }
                });
    }

    private static SortedMap<Integer, Metric> byNodes(List<Result> members, String name) {
        var metrics = new TreeMap<Integer, Metric>();
        members.forEach(result -> result.metric(name).ifPresent(metric -> metrics.put(nodes(result), metric)));
        return metrics;
    }

    /** Zero unless the result has a whole number of them. */
    private static int nodes(Result result) {
        String value = result.key().params().getOrDefault(Metric.NODES, "");
        return value.matches("\\d{1,9}") ? Integer.parseInt(value) : 0;
    }

    /** For a chart of scores. */
    private static String title(String name, List<Result> members) {
        return members.stream().anyMatch(Result::isSimulated) ? name + ": " + Verdicts.SIMULATED_SCORE : name;
    }

    private ScoreChart.Row row(String name, Result result) {
        return new ScoreChart.Row(name, style(result), result.primary().orElseThrow());
    }

    private Styles.Style style(Result result) {
        return styles.of(names.contender(result));
    }

    private static Family family(Result result) {
        ResultKey key = result.key();
        String className =
                key.benchmark().substring(0, Math.max(0, key.benchmark().lastIndexOf('.')));
        return new Family(className, key.mode(), result.primary().orElseThrow().unit());
    }

    private static String withoutPrefix(String text, String prefix) {
        return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
    }

    private static <K> Map<K, List<Result>> group(List<Result> members, Function<Result, K> key) {
        return members.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
    }
}
