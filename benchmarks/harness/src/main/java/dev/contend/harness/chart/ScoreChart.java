package dev.contend.harness.chart;

import dev.contend.harness.report.Verdicts;
import java.util.List;
import java.util.function.Function;

/** Values in one unit as dots with their intervals, one to a row. Dots, unlike bars, stay honest on a log scale. */
final class ScoreChart {
    /** More than fit on a screen go on in a further chart. */
    static final int MOST_ROWS = 40;

    static final String FAIRNESS = "Fairness is 1 when all workers did the same, and 1/n when one of n did everything.";

    private ScoreChart() {}

    static List<Chart> of(Heading heading, List<Entry> rows, Function<Entry, String> label, Floor floor) {
        return heading.deal(rows, MOST_ROWS, (part, own) -> describe(part, own, label, floor));
    }

    private static Chart describe(Heading heading, List<Entry> rows, Function<Entry, String> label, Floor floor) {
        var across = Axes.scores(rows);
        var sketch = new Sketch(across, Axes.categories(rows.stream().map(label)));
        var dots = sketch.add("scatter", "").putArray("data");
        for (Entry row : rows) {
            int index = dots.size();
            var point = Sketch.paint(dots.addObject(), row).putArray("value");
            Sketch.addInterval(
                    point.add(Sketch.round(row.value())).add(index),
                    row.metric().estimate());
        }
        if (heading.kind() == Chart.Kind.FAIRNESS) {
            sketch.say(FAIRNESS);
        } else if (rows.getFirst().result().isSimulated()) {
            sketch.say("This is what was simulated, since " + Verdicts.SIMULATED_SCORE + ".");
        }
        sketch.say(Axes.describeIntervals(rows));
        floor.addToScores(sketch, rows, "xAxis", across);
        return sketch.finish(heading, rows.stream().map(Entry::key));
    }
}
