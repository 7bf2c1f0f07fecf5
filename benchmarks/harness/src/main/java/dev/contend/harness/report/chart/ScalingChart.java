package dev.contend.harness.report.chart;

import dev.contend.harness.model.MetricDescriptor;
import java.util.List;

/** A metric against threads or cores, with a line for each contender. */
final class ScalingChart {
    private static final String OVERSUBSCRIBED = "more threads than cores";

    private ScalingChart() {}

    static List<Chart> of(Heading heading, List<Curve> curves, MachineFloors floor) {
        return heading.describeEach(Curve.leagues(curves), (part, own) -> describe(part, own, floor));
    }

    private static Chart describe(Heading heading, List<Curve> curves, MachineFloors floor) {
        boolean byCores = heading.kind() == Chart.Kind.CORES;
        List<ChartPoint> entries = Curve.entries(curves);
        var up = ChartAxes.scores(entries);
        var builder = new ChartBuilder(ChartAxes.counts(byCores ? "cores" : "threads", true), up);
        curves.forEach(curve -> ChartBuilder.plot(builder.add("line", curve.first()), curve));
        MetricDescriptor.indexOf(entries.getFirst().metric().name()).ifPresent(index -> builder.say(index.caption()));
        builder.say(ChartAxes.describeIntervals(entries));
        ChartPoint any = entries.getFirst();
        if (entries.stream().anyMatch(point -> point.cores() > 0 && point.threads() > point.cores())) {
            // The edge lies between two whole numbers, so that no point is on it.
            ChartBuilder.shade(
                    builder.add("scatter", OVERSUBSCRIBED),
                    byCores ? Double.NEGATIVE_INFINITY : any.cores() + 0.5,
                    byCores ? any.threads() - 0.5 : Double.POSITIVE_INFINITY);
        }
        if (!byCores && heading.kind() != Chart.Kind.INDEX && SpeedUpChart.isTimeInEachThread(any)) {
            builder.say("JMH times an operation within its thread, so a level line is perfect scaling.");
        }
        floor.addToScores(builder, entries, "yAxis", up);
        return builder.finish(heading, entries.stream().map(ChartPoint::key));
    }
}
