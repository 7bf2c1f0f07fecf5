package dev.contend.harness.report.chart;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.report.chart.Styles.Style;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.StringJoiner;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A chart's option while it is being written. It holds only what differs between charts: the head of {@code layout.js}
 * lists the members that are not ECharts' own.
 */
final class ChartBuilder {
    private static final int WIDTH = 760;
    private static final int CURVES_HEIGHT = 420;
    private static final int ROW_HEIGHT = 24;
    private static final int ROWS_FRAME = 70;
    private static final MathContext DIGITS = new MathContext(5);

    private final ObjectNode option = JsonNodeFactory.instance.objectNode();
    private final ArrayNode series = option.putArray("series");
    private final StringJoiner caption = new StringJoiner(" ");

    ChartBuilder(ObjectNode across, ObjectNode up) {
        option.set("xAxis", across);
        option.set("yAxis", up);
    }

    /** Adds to the caption. */
    void say(String sentence) {
        if (!sentence.isEmpty()) {
            caption.add(sentence);
        }
    }

    ObjectNode add(String type, String name) {
        return series.addObject().put("type", type).put("name", name);
    }

    /** A series in a contender's look. */
    ObjectNode add(String type, ChartPoint owner) {
        var added = paint(add(type, owner.name()), owner);
        if (!owner.style().line().equals("solid")) {
            added.putObject("lineStyle").put("type", owner.style().line());
        }
        return added;
    }

    /** A line without markers that belongs to a contender's points, and returns its data. */
    ArrayNode addModel(ChartPoint owner, String meaning) {
        return add("line", owner).put("symbol", "none").put("model", meaning).putArray("data");
    }

    /** A grey line across the chart at one value of the axis {@code xAxis} or {@code yAxis}. */
    void addReference(String name, String axis, double value) {
        add("line", name)
                .put("role", "reference")
                .putObject("markLine")
                .putArray("data")
                .addObject()
                .put(axis, round(value));
    }

    /** Shades the chart between two values across. An infinite one stands for the edge. */
    static void shade(ObjectNode series, double from, double to) {
        var ends = series.put("role", "shade")
                .withObjectProperty("markArea")
                .withArrayProperty("data")
                .addArray();
        for (double end : new double[] {from, to}) {
            var corner = ends.addObject();
            if (Double.isFinite(end)) {
                corner.put("xAxis", end);
            }
        }
    }

    static ObjectNode paint(ObjectNode target, ChartPoint owner) {
        if (owner.isContender()) {
            target.put("contender", owner.name());
        }
        return paint(target, owner.style());
    }

    static ObjectNode paint(ObjectNode target, Style style) {
        return target.put("symbol", style.marker()).put("color", style.colour()).put("darkColor", style.darkColour());
    }

    static void plot(ObjectNode series, Curve curve) {
        var data = series.putArray("data");
        curve.points()
                .forEach((count, entry) -> addInterval(
                        data.addArray().add(count).add(round(entry.value())),
                        entry.metric().estimate()));
    }

    /** Gives a point its third and fourth value. */
    static void addInterval(ArrayNode point, Estimate estimate) {
        if (estimate.hasInterval() && estimate.low() < estimate.high()) {
            point.add(round(estimate.low())).add(round(estimate.high()));
        }
    }

    /** To more digits than any screen can show, and a third of those that a double would print. */
    static double round(double value) {
        return new BigDecimal(Math.clamp(value, -1e300, 1e300), DIGITS).doubleValue();
    }

    Chart finish(Heading heading, Stream<ResultKey> shown) {
        int rows = option.path("yAxis").path("data").size();
        return new Chart(
                heading.name(),
                heading.kind(),
                heading.title(),
                caption.toString(),
                shown.distinct().toList(),
                WIDTH,
                rows > 0 ? ROWS_FRAME + rows * ROW_HEIGHT : CURVES_HEIGHT,
                option);
    }
}
