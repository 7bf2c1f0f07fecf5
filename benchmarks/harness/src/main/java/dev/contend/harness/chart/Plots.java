package dev.contend.harness.chart;

import dev.contend.harness.chart.Chart.Kind;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Charts as SVG files. */
public final class Plots {
    /** Drawing takes time for each. The page has all the charts, and saves any of them. */
    public static final int MOST_FILES = 500;

    /** Charts that sum up several cases go first. */
    private static final List<Kind> PRIORITY = List.of(
            Kind.CHANGES,
            Kind.TREND,
            Kind.MESSAGES,
            Kind.THREADS,
            Kind.SCORES,
            Kind.CORES,
            Kind.SPEED_UP,
            Kind.LATENCY,
            Kind.FAIRNESS);

    private Plots() {}

    /** The text of each file by its name, which ends in {@code .svg}. There are {@link #MOST_FILES} at most. */
    public static Map<String, String> render(List<Chart> charts) {
        List<Chart> chosen = choose(charts, MOST_FILES);
        var files = new LinkedHashMap<String, String>();
        if (!chosen.isEmpty()) {
            try (var renderer = new SvgRenderer()) {
                chosen.forEach(chart -> files.put(chart.name() + ".svg", renderer.render(chart)));
            }
        }
        return files;
    }

    static List<Chart> choose(List<Chart> charts, int most) {
        return charts.stream()
                .sorted(Comparator.comparing(chart -> PRIORITY.indexOf(chart.kind())))
                .limit(most)
                .toList();
    }
}
