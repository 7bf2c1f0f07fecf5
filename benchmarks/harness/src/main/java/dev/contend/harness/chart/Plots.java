package dev.contend.harness.chart;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A run's charts as SVG files. */
public final class Plots {
    private Plots() {}

    /** The text of each file by its name, which ends in {@code .svg}. */
    public static Map<String, String> render(List<Chart> charts) {
        var files = new LinkedHashMap<String, String>();
        if (!charts.isEmpty()) {
            try (var renderer = new SvgRenderer()) {
                charts.forEach(chart -> files.put(chart.name() + ".svg", renderer.render(chart)));
            }
        }
        return files;
    }
}
