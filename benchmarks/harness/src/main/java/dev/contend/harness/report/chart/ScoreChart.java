package dev.contend.harness.report.chart;

import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.report.text.RankingSentences;
import java.util.List;
import java.util.function.Function;

/** Values in one unit as dots with their intervals, one to a row. Dots, unlike bars, stay honest on a log scale. */
final class ScoreChart {
    /** More than fit on a screen go on in a further chart. */
    static final int MOST_ROWS = 40;

    private ScoreChart() {}

    static List<Chart> of(
            Heading heading, List<ChartPoint> rows, Function<ChartPoint, String> label, MachineFloors floor) {
        return heading.deal(rows, MOST_ROWS, (part, own) -> describe(part, own, label, floor));
    }

    private static Chart describe(
            Heading heading, List<ChartPoint> rows, Function<ChartPoint, String> label, MachineFloors floor) {
        var across = ChartAxes.scores(rows);
        var builder =
                new ChartBuilder(across, ChartAxes.categories(rows.stream().map(label)));
        var dots = builder.add("scatter", "").putArray("data");
        for (ChartPoint row : rows) {
            int index = dots.size();
            var point = ChartBuilder.paint(dots.addObject(), row)
                    .put("result", index)
                    .putArray("value");
            ChartBuilder.addInterval(
                    point.add(ChartBuilder.round(row.value())).add(index),
                    row.metric().estimate());
        }
        var scale = MetricDescriptor.indexOf(rows.getFirst().metric().name());
        if (scale.isPresent()) {
            builder.say(scale.get().caption());
        } else if (rows.getFirst().result().isSimulated()) {
            builder.say("This is what was simulated, since " + RankingSentences.SIMULATED_SCORE + ".");
        }
        builder.say(ChartAxes.describeIntervals(rows));
        floor.addToScores(builder, rows, "xAxis", across);
        return builder.finish(heading, rows.stream().map(ChartPoint::key));
    }
}
