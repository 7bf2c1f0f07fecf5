package dev.contend.harness.chart;

import dev.contend.harness.chart.Styles.Style;
import dev.contend.harness.result.Estimate;
import dev.contend.harness.result.Metric;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Counted messages against the number of nodes as points, and each contender's formula as a line. */
final class MessageChart {
    /** A contender's metrics by the number of nodes. It has no {@code expected} ones where it has no formula. */
    record Curve(String name, Style style, SortedMap<Integer, Metric> counted, SortedMap<Integer, Metric> expected) {}

    private static final int MARKER_SIZE = 10;

    private MessageChart() {}

    static Chart of(String name, String title, List<Curve> curves) {
        List<Metric> counted = curves.stream()
                .flatMap(curve -> curve.counted().values().stream())
                .toList();
        List<Metric> expected = curves.stream()
                .flatMap(curve -> curve.expected().values().stream())
                .toList();
        var up = Axes.scoreAxis(
                Stream.concat(counted.stream(), expected.stream()).toList());
        boolean logarithmic = up.path("type").asString().equals("log");
        up.put("name", "messages for each operation" + (logarithmic ? " (log scale)" : ""));
        List<String> labels = Labels.of(curves.stream().map(Curve::name).toList());
        String subtitle = "Points are counted" + (expected.isEmpty() ? ". " : "; lines are the formulas. ")
                + Options.describeIntervals(counted, up);
        var chart = CurveChart.frame(name, title, subtitle, nodeAxis(curves, logarithmic), up, labels);
        // A wider icon would stretch the marker.
        chart.option().withObjectProperty("legend").put("itemWidth", Options.FONT_SIZE);
        for (int index = 0; index < curves.size(); index++) {
            addCounted(chart.option(), labels.get(index), curves.get(index), up);
            addFormula(chart.option(), labels.get(index), curves.get(index));
        }
        return chart;
    }

    /** With the same scale on both axes, a count that is proportional to N is a straight line. */
    private static ObjectNode nodeAxis(List<Curve> curves, boolean logarithmic) {
        var nodes = curves.stream()
                .flatMap(curve -> curve.counted().keySet().stream())
                .mapToInt(Integer::intValue)
                .summaryStatistics();
        return logarithmic
                ? Axes.countAxis(Metric.NODES + " (log scale)", nodes.getMin(), nodes.getMax())
                : Axes.axis("value", Metric.NODES).put("minInterval", 1);
    }

    private static void addCounted(ObjectNode option, String label, Curve curve, ObjectNode up) {
        var series = option.withArrayProperty("series")
                .addObject()
                .put("type", "scatter")
                .put("name", label)
                .put("symbol", curve.style().marker())
                .put("symbolSize", MARKER_SIZE)
                .put("clip", false)
                .put("z", 4);
        series.putObject("itemStyle").put("color", curve.style().colour()).put("opacity", 1);
        var points = series.putArray("data");
        var intervals = Options.addIntervals(option, label, curve.style().colour());
        curve.counted().forEach((nodes, metric) -> {
            Estimate count = metric.estimate();
            points.addArray().add(nodes).add(count.value());
            if (count.hasInterval()) {
                intervals.addArray().add(nodes).add(Axes.within(up, count.low()));
                intervals.addArray().add(nodes).add(Axes.within(up, count.high()));
                intervals.addNull();
            }
        });
    }

    private static void addFormula(ObjectNode option, String label, Curve curve) {
        var line = Options.addLine(
                option,
                label,
                new Style(
                        curve.style().colour(),
                        curve.style().darkColour(),
                        "none",
                        curve.style().line()));
        curve.expected()
                .forEach((nodes, metric) ->
                        line.addArray().add(nodes).add(metric.estimate().value()));
    }
}
