package dev.contend.harness.chart;

import dev.contend.harness.chart.Styles.Style;
import dev.contend.harness.result.Estimate;
import dev.contend.harness.result.Metric;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import tools.jackson.databind.node.ObjectNode;

/** Charts with a line for each contender and a legend: scaling, and latency by percentile. */
final class CurveChart {
    /** A contender's scores by the number of threads or cores. */
    record Scaling(String name, Style style, SortedMap<Integer, Metric> scores) {}

    /** A contender's latencies in nanoseconds, of which there is at least one. */
    record Tail(String name, Style style, Histogram latencies) {}

    private static final int GRID_WIDTH = 560;
    private static final int GRID_HEIGHT = 340;
    private static final int LEGEND_ROW_HEIGHT = 22;
    private static final int LEGEND_ICON_WIDTH = 32;

    /** Curves are shifted sideways by up to this many pixels each, so that their intervals do not hide each other. */
    private static final double WIDEST_GAP = 4;

    private static final double WIDEST_GROUP = 32;

    /** Enough to show a knee. Drawing takes time for each point. */
    private static final int POINTS_PER_NINE = 5;

    private static final int MOST_NINES = 6;
    private static final double NANOS_PER_MICRO = 1000;

    private CurveChart() {}

    static Chart scaling(String name, String title, String axisName, List<Scaling> curves) {
        List<Metric> metrics = curves.stream()
                .flatMap(curve -> curve.scores().values().stream())
                .toList();
        var counts = curves.stream()
                .flatMap(curve -> curve.scores().keySet().stream())
                .mapToInt(Integer::intValue)
                .summaryStatistics();
        var across = Axes.countAxis(axisName, counts.getMin(), counts.getMax());
        double span = across.path("max").asDouble() / across.path("min").asDouble();
        double gap = Math.min(WIDEST_GAP, WIDEST_GROUP / curves.size()) / GRID_WIDTH;
        var up = Axes.scoreAxis(metrics);
        List<String> labels = Labels.of(curves.stream().map(Scaling::name).toList());
        var chart = frame(
                name,
                title,
                Options.describeIntervals(metrics, up)
                        + (curves.size() > 1 ? " Curves are shifted sideways for clarity." : ""),
                across,
                up,
                labels);
        for (int index = 0; index < curves.size(); index++) {
            Scaling curve = curves.get(index);
            double shift = Math.pow(span, gap * (index - (curves.size() - 1) / 2.0));
            var points = Options.addLine(chart.option(), labels.get(index), curve.style());
            var intervals = Options.addIntervals(
                    chart.option(), labels.get(index), curve.style().colour());
            curve.scores().forEach((count, metric) -> {
                Estimate score = metric.estimate();
                points.addArray().add(count * shift).add(score.value());
                if (score.hasInterval()) {
                    intervals.addArray().add(count * shift).add(Axes.within(up, score.low()));
                    intervals.addArray().add(count * shift).add(Axes.within(up, score.high()));
                    intervals.addNull();
                }
            });
        }
        return chart;
    }

    /** Each further nine of the percentile takes the same width, as in HdrHistogram's own plots. */
    static Chart latency(String name, String title, List<Tail> tails) {
        List<double[]> curves =
                tails.stream().map(tail -> micros(tail.latencies())).toList();
        int steps = curves.stream().mapToInt(curve -> curve.length - 1).max().orElseThrow();
        var across = Axes.axis("category", "percentile").put("boundaryGap", false);
        across.putObject("axisLabel").put("interval", POINTS_PER_NINE - 1);
        var percentiles = across.putArray("data");
        for (int step = 0; step <= Math.max(1, Math.ceilDiv(steps, POINTS_PER_NINE)) * POINTS_PER_NINE; step++) {
            percentiles.add(percentileLabel(step));
        }
        var up = Axes.logAxis(
                "latency in µs, lower is better",
                curves.stream().mapToDouble(curve -> curve[0]).min().orElseThrow(),
                curves.stream()
                        .mapToDouble(curve -> curve[curve.length - 1])
                        .max()
                        .orElseThrow());
        List<String> labels = Labels.of(tails.stream().map(Tail::name).toList());
        var chart = frame(
                name,
                title,
                "Latency of all forks together. A line ends where its samples run out.",
                across,
                up,
                labels);
        for (int index = 0; index < tails.size(); index++) {
            var points = Options.addLine(
                    chart.option(), labels.get(index), tails.get(index).style());
            for (double value : curves.get(index)) {
                points.add(value);
            }
        }
        return chart;
    }

    private static double[] micros(Histogram latencies) {
        double nines = Math.min(MOST_NINES, Math.log10((double) latencies.getTotalCount()));
        // A log scale has no zero, so a latency below the clock's resolution is drawn as one nanosecond.
        return IntStream.rangeClosed(0, (int) (nines * POINTS_PER_NINE))
                .mapToDouble(step -> Math.max(1, latencies.getValueAtPercentile(percentile(step))) / NANOS_PER_MICRO)
                .toArray();
    }

    private static double percentile(int step) {
        return 100 - 100 / Math.pow(10, (double) step / POINTS_PER_NINE);
    }

    private static String percentileLabel(int step) {
        return BigDecimal.valueOf(percentile(step))
                        .setScale(step / POINTS_PER_NINE, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()
                + "%";
    }

    static Chart frame(
            String name, String title, String subtitle, ObjectNode across, ObjectNode up, List<String> labels) {
        int nameGap = Axes.tickWidth(up) + Options.MARGIN;
        int left = Options.MARGIN + Options.FONT_SIZE + nameGap;
        int legendLeft = left + GRID_WIDTH + 2 * Options.MARGIN;
        int width = legendLeft + LEGEND_ICON_WIDTH + Labels.width(labels) + Options.MARGIN;
        var option = Options.titled(title, subtitle, width);
        int top = Options.gridTop(option);
        option.withObjectProperty("grid").put("left", left).put("width", GRID_WIDTH);
        option.set("xAxis", across);
        option.set("yAxis", up.put("nameGap", nameGap));
        var legend = option.putObject("legend")
                .put("orient", "vertical")
                .put("left", legendLeft)
                .put("top", top)
                .put("padding", 0);
        legend.put("itemWidth", LEGEND_ICON_WIDTH)
                .put("itemHeight", Options.FONT_SIZE)
                .put("itemGap", 9);
        labels.forEach(legend.putArray("data")::add);
        return new Chart(
                name,
                Chart.Kind.THREADS,
                title,
                subtitle,
                List.of(),
                width,
                top + Math.max(GRID_HEIGHT, labels.size() * LEGEND_ROW_HEIGHT) + Options.AXIS_HEIGHT,
                option);
    }
}
