package dev.contend.harness.report.chart;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.report.text.DisplayNames;
import dev.contend.harness.report.text.Figures;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** ECharts' axes, with scales that suit the data and names that give the unit. Their ranges follow what is shown. */
final class ChartAxes {
    /** On a linear axis, values further apart than this leave the small ones indistinguishable. */
    private static final double WIDEST_LINEAR_SPREAD = 10;

    /** ECharts rounds smaller ticks to zero, which has no place on a log scale. */
    private static final double SMALLEST_LOG_VALUE = 1e-8;

    private ChartAxes() {}

    static ObjectNode of(String type, String name) {
        return JsonNodeFactory.instance.objectNode().put("type", type).put("name", name);
    }

    /** For the entries' metric. */
    static ObjectNode scores(List<ChartPoint> entries) {
        Metric metric = entries.getFirst().metric();
        var index = MetricDescriptor.indexOf(metric.name());
        if (index.isPresent()) {
            return of("value", index.get().axis() + direction(metric.better()))
                    .put("min", 0)
                    .put("max", 1);
        }
        String unit = metric.name().equals(MetricDescriptor.MESSAGES) ? "messages/op" : metric.unit();
        return scores(unit, metric.better(), entries.stream().mapToDouble(ChartPoint::value));
    }

    static ObjectNode scores(String unit, Direction better, DoubleStream values) {
        String shown = DisplayNames.printable(unit);
        return of(isWide(values) ? "log" : "value", (shown.isBlank() ? "no unit" : shown) + direction(better))
                .put("unit", shown);
    }

    static boolean isWide(DoubleStream values) {
        var range = values.summaryStatistics();
        return range.getMin() > SMALLEST_LOG_VALUE && range.getMax() / range.getMin() > WIDEST_LINEAR_SPREAD;
    }

    static String direction(Direction better) {
        return switch (better) {
            case HIGHER -> ", higher is better";
            case LOWER -> ", lower is better";
            case NONE -> "";
        };
    }

    /** For threads, cores or nodes. */
    static ObjectNode counts(String name, boolean logarithmic) {
        return of(logarithmic ? "log" : "value", name).put("labels", "count");
    }

    static ObjectNode categories(Stream<String> labels) {
        var axis = JsonNodeFactory.instance.objectNode().put("type", "category");
        labels.forEach(axis.putArray("data")::add);
        return axis;
    }

    static boolean isLogarithmic(ObjectNode axis) {
        return axis.path("type").asString().equals("log");
    }

    static String describeIntervals(List<ChartPoint> entries) {
        List<Metric> metrics = entries.stream()
                .map(ChartPoint::metric)
                .filter(metric -> metric.estimate().hasInterval())
                .toList();
        if (metrics.isEmpty()) {
            return "Too few forks for intervals.";
        }
        if (metrics.stream()
                .allMatch(metric -> metric.estimate().low() == metric.estimate().high())) {
            return "Nothing varied between the measurements.";
        }
        long overForks =
                metrics.stream().filter(metric -> metric.forkCount() > 1).count();
        String own = "Bars are " + Figures.CONFIDENCE + " intervals over the forks";
        String stated = "JMH's 99.9% intervals over the iterations";
        return overForks == 0
                ? "Bars are " + stated + "."
                : overForks == metrics.size() ? own + "." : own + ", or else " + stated + ".";
    }
}
