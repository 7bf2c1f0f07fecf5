package dev.contend.harness.report.page;

import dev.contend.harness.report.chart.Chart;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A chart's place in the page.
 *
 * @param line where its description is among the deferred data
 * @param workload null if it shows several
 * @param part its number among the parts of a chart that was split, whose lines follow each other; otherwise 1
 */
record ChartEntry(
        int line,
        String suite,
        @Nullable Integer workload,
        String title,
        String caption,
        int height,
        int part,
        List<Integer> keys) {
    private static final String CHANGES = "Changes";

    /** A comparison's changes come first. In a workload, the curves come before its single cases. */
    static List<ChartEntry> all(List<Chart> charts, KeyIndex keys) {
        var suites = new HashMap<>(Map.of(CHANGES, 0));
        keys.workloads().forEach(workload -> suites.putIfAbsent(workload.suite(), suites.size()));
        return IntStream.range(0, charts.size())
                .mapToObj(line -> of(line, charts.get(line), keys))
                .sorted(Comparator.comparing((ChartEntry entry) -> suites.getOrDefault(entry.suite(), 0))
                        .thenComparing(entry -> Objects.requireNonNullElse(entry.workload(), -1))
                        .thenComparing(
                                entry -> !isCurve(charts.get(entry.line()).kind())))
                .toList();
    }

    /** What the script that draws needs of a chart. */
    static Map<String, Object> drawable(Chart chart) {
        var drawable = new LinkedHashMap<String, Object>();
        drawable.put("name", chart.name());
        drawable.put("kind", chart.kind());
        drawable.put("title", chart.title());
        drawable.put("caption", chart.caption());
        drawable.put("width", chart.width());
        drawable.put("height", chart.height());
        drawable.put("option", chart.option());
        return drawable;
    }

    private static ChartEntry of(int line, Chart chart, KeyIndex keys) {
        boolean changes = chart.kind() == Chart.Kind.CHANGES || chart.results().isEmpty();
        List<Integer> workloads =
                chart.results().stream().map(keys::workload).distinct().toList();
        return new ChartEntry(
                line,
                changes ? CHANGES : keys.suite(chart.results().getFirst()),
                changes || workloads.size() > 1 ? null : workloads.getFirst(),
                chart.title(),
                chart.caption(),
                chart.height(),
                chart.option().path("part").asInt(1),
                chart.results().stream().map(keys::number).toList());
    }

    private static boolean isCurve(Chart.Kind kind) {
        return kind == Chart.Kind.THREADS || kind == Chart.Kind.CORES || kind == Chart.Kind.SPEED_UP;
    }
}
