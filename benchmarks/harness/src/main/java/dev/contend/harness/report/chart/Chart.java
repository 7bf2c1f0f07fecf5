package dev.contend.harness.report.chart;

import dev.contend.harness.model.ResultKey;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * One chart, described by an ECharts option object. That is plain JSON with no functions and no escaped text. The page
 * and the SVG file both draw it through {@link ChartScript}, which fits it to a width and a theme.
 *
 * @param name a file name without an ending
 * @param caption how to read it, in whole sentences
 * @param results those that it shows
 * @param width of its file, in pixels
 * @param height roughly, at that width and without title and caption
 */
public record Chart(
        String name,
        Kind kind,
        String title,
        String caption,
        List<ResultKey> results,
        int width,
        int height,
        ObjectNode option) {
    public enum Kind {
        SCORES,
        THREADS,
        CORES,
        SPEED_UP,
        LATENCY,
        INDEX,
        MESSAGES,
        CHANGES,
        TREND
    }

    public Chart {
        results = List.copyOf(results);
    }
}
