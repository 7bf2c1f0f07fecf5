package dev.contend.harness.chart;

import dev.contend.harness.chart.Styles.Style;
import dev.contend.harness.report.Figures;
import dev.contend.harness.result.Estimate;
import dev.contend.harness.result.Metric;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The parts of ECharts' options that all charts share. Users' text goes only where ECharts takes it literally: never
 * into a {@code formatter}, and never into a style with {@code rich}.
 */
final class Options {
    static final int MARGIN = 16;
    static final int FONT_SIZE = 12;
    static final String INK = "#222222";

    /** Room below the grid for an axis' labels and name. */
    static final int AXIS_HEIGHT = 56;

    private static final int TITLE_SIZE = 14;
    private static final int TITLE_LINE_HEIGHT = 19;
    private static final int LONGEST_TITLE = 400;

    private Options() {}

    /** An option with its title and nothing drawn yet; the grid's top is set to clear the title. */
    static ObjectNode titled(String title, String subtitle, int width) {
        var option =
                JsonNodeFactory.instance.objectNode().put("animation", false).put("backgroundColor", "#ffffff");
        option.putObject("textStyle")
                .put("fontFamily", "Helvetica, Arial, sans-serif")
                .put("color", INK);
        List<String> lines = wrap(Labels.shorten(title, LONGEST_TITLE), width - 2 * MARGIN);
        var heading = option.putObject("title")
                .put("text", String.join("\n", lines) + " ")
                .put("subtext", subtitle)
                .put("left", MARGIN)
                .put("top", MARGIN)
                .put("padding", 0)
                .put("itemGap", 6);
        heading.putObject("textStyle")
                .put("fontSize", TITLE_SIZE)
                .put("lineHeight", TITLE_LINE_HEIGHT)
                .put("color", INK);
        heading.putObject("subtextStyle").put("color", "#555555");
        option.putObject("grid")
                .put("top", MARGIN + lines.size() * TITLE_LINE_HEIGHT + 36)
                .put("bottom", AXIS_HEIGHT);
        option.putArray("series");
        return option;
    }

    static int gridTop(ObjectNode option) {
        return option.path("grid").path("top").asInt();
    }

    /** Adds a line, and returns the array for its points. */
    static ArrayNode addLine(ObjectNode option, String name, Style style) {
        var series = option.withArrayProperty("series")
                .addObject()
                .put("type", "line")
                .put("name", name);
        series.put("symbol", style.marker())
                .put("symbolSize", 9)
                .put("showAllSymbol", false)
                .put("clip", false);
        series.putObject("itemStyle").put("color", style.colour());
        series.putObject("lineStyle").put("type", style.line()).put("width", 1.5);
        return series.putArray("data");
    }

    /** Adds a series of intervals, and returns the array for their ends, with a null after each pair. */
    static ArrayNode addIntervals(ObjectNode option, String name, String colour) {
        var series = option.withArrayProperty("series")
                .addObject()
                .put("type", "line")
                .put("name", name);
        series.put("symbol", "none").put("clip", false).put("silent", true).put("z", 1);
        series.putObject("lineStyle").put("color", colour).put("width", 2).put("opacity", 0.55);
        return series.putArray("data");
    }

    static String describeIntervals(List<Metric> metrics, ObjectNode axis) {
        List<Estimate> scores = metrics.stream()
                .map(Metric::estimate)
                .filter(Estimate::hasInterval)
                .toList();
        if (scores.isEmpty()) {
            return "Too few forks for intervals.";
        }
        boolean cut = scores.stream()
                .anyMatch(score ->
                        Axes.within(axis, score.low()) > score.low() || Axes.within(axis, score.high()) < score.high());
        return "Bars are " + Figures.CONFIDENCE + " intervals over the forks" + (cut ? ", cut off at the edge." : ".");
    }

    private static List<String> wrap(String title, int width) {
        double boldScale = 1.05 * TITLE_SIZE / FONT_SIZE;
        var lines = new ArrayList<String>();
        String line = "";
        for (String word : title.split("(?<= )", -1)) {
            if (!line.isEmpty() && Labels.width(List.of(line + word)) * boldScale > width) {
                lines.add(line);
                line = "";
            }
            line = line.concat(Labels.shorten(word, 70));
        }
        lines.add(line);
        return lines;
    }
}
