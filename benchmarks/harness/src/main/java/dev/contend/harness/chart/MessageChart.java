package dev.contend.harness.chart;

import dev.contend.harness.result.Metric;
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
        List<Entry> counted = Curve.entries(curves);
        List<Entry> expected = formulas(counted);
        var up = Axes.scores(Stream.concat(counted.stream(), expected.stream()).toList());
        // With the same scale on both axes, a count that is proportional to N is a straight line.
        var sketch = new Sketch(Axes.counts(Metric.NODES, Axes.isLogarithmic(up)), up);
        for (Curve curve : curves) {
            Sketch.plot(sketch.add("scatter", curve.first()), curve);
            List<Entry> formula = formulas(curve.points().values());
            if (!formula.isEmpty()) {
                var line = sketch.addModel(curve.first(), "formula");
                formula.forEach(entry -> line.addArray().add(entry.nodes()).add(Sketch.round(entry.value())));
            }
        }
        sketch.say("Points are counted" + (expected.isEmpty() ? "." : "; lines join the values of the formulas."));
        sketch.say(Axes.describeIntervals(counted));
        return sketch.finish(heading, counted.stream().map(Entry::key));
    }

    private static List<Entry> formulas(Collection<Entry> counted) {
        return counted.stream()
                .flatMap(entry -> entry.showing(Metric.EXPECTED_MESSAGES))
                .toList();
    }
}
