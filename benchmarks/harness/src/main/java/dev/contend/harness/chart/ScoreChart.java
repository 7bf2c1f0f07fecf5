package dev.contend.harness.chart;

import dev.contend.harness.chart.Styles.Style;
import dev.contend.harness.report.Figures;
import dev.contend.harness.result.Estimate;
import dev.contend.harness.result.Metric;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Scores in one unit as dots with their intervals, one to a row. Dots, unlike bars, stay honest on a log scale. */
final class ScoreChart {
    record Row(String name, Style style, Metric metric) {}

    private static final int GRID_WIDTH = 560;
    private static final int ROW_HEIGHT = 24;

    private ScoreChart() {}

    static Chart of(String name, String title, List<Row> rows) {
        List<Metric> metrics = rows.stream().map(Row::metric).toList();
        List<String> labels = Labels.of(rows.stream().map(Row::name).toList());
        List<String> scores = metrics.stream()
                .map(metric -> Figures.number(metric.estimate().value()))
                .toList();
        ObjectNode axis = Axes.scoreAxis(metrics);
        int left = 2 * Options.MARGIN + Labels.width(labels);
        int right = 2 * Options.MARGIN + Math.max(Labels.width(scores), Axes.tickWidth(axis) / 2);
        int width = left + GRID_WIDTH + right;

        var option = Options.titled(title, Options.describeIntervals(metrics, axis), width);
        option.withObjectProperty("grid").put("left", left).put("right", right);
        axis.withObjectProperty("axisLabel").put("hideOverlap", true);
        option.set("xAxis", axis);
        var sides = option.putArray("yAxis");
        // A faint stripe leads the eye from a name to its dot.
        var stripes =
                addSide(sides, labels).putObject("splitArea").put("show", true).put("interval", 0);
        stripes.putObject("areaStyle").putArray("color").add("#f6f6f6").add("#ffffff");
        addSide(sides, scores);

        var intervals = Options.addIntervals(option, "interval", Options.INK);
        var dots = option.withArrayProperty("series")
                .addObject()
                .put("type", "scatter")
                .put("symbolSize", 11)
                .put("clip", false)
                .putArray("data");
        for (int index = 0; index < rows.size(); index++) {
            Estimate score = metrics.get(index).estimate();
            Style style = rows.get(index).style();
            var dot = dots.addObject().put("symbol", style.marker());
            dot.putArray("value").add(score.value()).add(index);
            dot.putObject("itemStyle").put("color", style.colour()).put("opacity", 1);
            if (score.hasInterval()) {
                intervals.addArray().add(Axes.within(axis, score.low())).add(index);
                intervals.addArray().add(Axes.within(axis, score.high())).add(index);
                intervals.addNull();
            }
        }
        return new Chart(
                name,
                Chart.Kind.SCORES,
                title,
                "",
                List.of(),
                width,
                Options.gridTop(option) + rows.size() * ROW_HEIGHT + Options.AXIS_HEIGHT,
                option);
    }

    private static ObjectNode addSide(ArrayNode sides, List<String> labels) {
        var side = sides.addObject().put("type", "category").put("inverse", true);
        side.putObject("axisLabel").put("interval", 0).put("margin", 10);
        side.putObject("axisTick").put("show", false);
        side.putObject("axisLine").put("show", false);
        labels.forEach(side.putArray("data")::add);
        return side;
    }
}
