package dev.contend.harness.report.chart;

import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Results;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Counted messages against the number of nodes as points, and each contender's formula as a line. */
final class MessageChart {
    private MessageChart() {}

    static List<Chart> of(Heading heading, List<Curve> counted) {
        return heading.deal(counted, Curve.MOST_IN_A_CHART, MessageChart::describe);
    }

    private static Chart describe(Heading heading, List<Curve> curves) {
        List<ChartPoint> counted = Curve.entries(curves);
        List<ChartPoint> expected = formulas(counted);
        var up = ChartAxes.scores(
                Stream.concat(counted.stream(), expected.stream()).toList());
        // With the same scale on both axes, a count that is proportional to N is a straight line.
        var builder = new ChartBuilder(ChartAxes.counts(Results.NODES, ChartAxes.isLogarithmic(up)), up);
        for (Curve curve : curves) {
            ChartBuilder.plot(builder.add("scatter", curve.first()), curve);
            List<ChartPoint> formula = formulas(curve.points().values());
            if (!formula.isEmpty()) {
                var line = builder.addModel(curve.first(), "formula");
                formula.forEach(point -> line.addArray().add(point.nodes()).add(ChartBuilder.round(point.value())));
            }
        }
        builder.say("Points are counted" + (expected.isEmpty() ? "." : "; lines join the values of the formulas."));
        builder.say(ChartAxes.describeIntervals(counted));
        return builder.finish(heading, counted.stream().map(ChartPoint::key));
    }

    private static List<ChartPoint> formulas(Collection<ChartPoint> counted) {
        return counted.stream()
                .flatMap(point -> point.showing(MetricDescriptor.EXPECTED_MESSAGES))
                .toList();
    }
}
