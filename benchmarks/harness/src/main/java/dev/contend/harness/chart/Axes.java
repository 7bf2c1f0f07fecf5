package dev.contend.harness.chart;

import dev.contend.harness.report.Figures;
import dev.contend.harness.report.Names;
import dev.contend.harness.result.Direction;
import dev.contend.harness.result.Metric;
import java.util.List;
import java.util.stream.DoubleStream;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** ECharts' axes, with ranges that suit the data and names that give the unit. */
final class Axes {
    /** On a linear axis, values further apart than this leave the small ones indistinguishable. */
    private static final double WIDEST_LINEAR_SPREAD = 20;

    /** An interval from two or three forks can be huge. It may stretch an axis by this factor, and is cut off there. */
    private static final double INTERVAL_REACH = 2;

    /** ECharts labels only every tenth power once an axis spans ten, so a wider axis needs a larger base. */
    private static final int MOST_POWERS = 8;

    /** ECharts rounds smaller ticks to zero, which has no place on a log scale. */
    private static final double SMALLEST_LOG_TICK = 1e-10;

    private Axes() {}

    /** The axis of a metric's scores: from zero, or logarithmic where they lie far apart. */
    static ObjectNode scoreAxis(List<Metric> metrics) {
        var scores = metrics.stream()
                .mapToDouble(metric -> metric.estimate().value())
                .summaryStatistics();
        var extent = metrics.stream()
                .map(Metric::estimate)
                .flatMapToDouble(score -> DoubleStream.of(score.value(), score.low(), score.high()))
                .filter(Double::isFinite)
                .summaryStatistics();
        var first = metrics.getFirst();
        String name = Labels.shorten(Names.printable(first.unit()), Labels.LONGEST)
                + (first.better() == Direction.HIGHER ? ", higher is better" : ", lower is better");
        double high = Math.min(extent.getMax(), scores.getMax() * INTERVAL_REACH);
        if (scores.getMin() > 0 && scores.getMax() / scores.getMin() > WIDEST_LINEAR_SPREAD) {
            var axis = logAxis(name, Math.max(extent.getMin(), scores.getMin() / INTERVAL_REACH), high);
            if (axis.path("min").asDouble() > SMALLEST_LOG_TICK) {
                return axis;
            }
        }
        var axis = axis("value", name);
        if (scores.getMin() >= 0 && high > 0) {
            double step = roundStep(high / 6);
            axis.put("min", 0).put("max", round(Math.ceil(high / step) * step)).put("interval", step);
        }
        return axis;
    }

    static ObjectNode logAxis(String name, double low, double high) {
        double decadesPerTick =
                Math.max(1, Math.ceil((Math.ceil(Math.log10(high)) - Math.floor(Math.log10(low))) / MOST_POWERS));
        double base = Math.pow(10, decadesPerTick);
        double first = Math.floor(Math.log10(low) / decadesPerTick);
        double last = Math.max(first + 1, Math.ceil(Math.log10(high) / decadesPerTick));
        return powers(name + " (log scale)", base, Math.pow(base, first), Math.pow(base, last), 0.01);
    }

    /** A logarithmic axis of threads or cores. */
    static ObjectNode countAxis(String name, int least, int most) {
        int base = most / least > 128 ? 10 : 2;
        double first = 1;
        while (first * base <= least) {
            first *= base;
        }
        double last = first * base;
        while (last < most) {
            last *= base;
        }
        return powers(name, base, first, last, 0.07);
    }

    /** The ends lie a little further out and have no labels, since ECharts would print them with rounding errors. */
    private static ObjectNode powers(String name, double base, double first, double last, double margin) {
        double room = Math.pow(last / first, margin);
        var axis =
                axis("log", name).put("logBase", base).put("min", first / room).put("max", last * room);
        axis.withObjectProperty("axisLabel").put("showMinLabel", false).put("showMaxLabel", false);
        axis.putObject("axisTick").put("show", false);
        return axis;
    }

    static ObjectNode axis(String type, String name) {
        var axis = JsonNodeFactory.instance
                .objectNode()
                .put("type", type)
                .put("name", name)
                .put("nameLocation", "middle")
                .put("nameGap", 30);
        axis.putObject("axisLine").put("onZero", false);
        axis.putObject("splitLine").put("show", true).putObject("lineStyle").put("color", "#e4e4e4");
        return axis;
    }

    /** The width of the longest label that ECharts will put on a numeric axis. */
    static int tickWidth(ObjectNode axis) {
        double largest = axis.path("max").asDouble(1e6);
        double finest = axis.path("interval").asDouble(axis.path("min").asDouble(1e-3));
        double digits = Math.max(Math.log10(largest) * 4 / 3 + 1, 3 - Math.log10(finest));
        return (int) (Math.clamp(digits, 3, 24) * Options.FONT_SIZE * 0.58);
    }

    /** Cuts a bound off at the ends of its axis. */
    static double within(ObjectNode axis, double value) {
        return Math.clamp(
                value,
                axis.path("min").asDouble(-Double.MAX_VALUE),
                axis.path("max").asDouble(Double.MAX_VALUE));
    }

    /** The next 1, 2 or 5 times a power of ten. */
    private static double roundStep(double least) {
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        return round(DoubleStream.of(1, 2, 5)
                .map(factor -> factor * power)
                .filter(step -> step >= least)
                .findFirst()
                .orElse(10 * power));
    }

    /** Drops the binary rounding error that ECharts would print in a label. */
    private static double round(double value) {
        return Double.parseDouble(Figures.number(value));
    }
}
