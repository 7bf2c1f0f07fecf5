package dev.contend.harness.report.chart;

import dev.contend.harness.analysis.stats.Ratio;
import dev.contend.harness.analysis.stats.ScalabilityFit;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Mode;
import dev.contend.harness.report.answer.FitPhrases;
import dev.contend.harness.report.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/** Speed-up against cores that all have work, with the ideal line and each contender's Universal Scalability Law. */
final class SpeedUpChart {
    private static final int FIT_SEGMENTS = 20;

    private final ChartBuilder builder;
    private final String counted;
    private final List<Curve> curves;
    private final boolean overSequential;
    private final int base;
    private final int most;

    private SpeedUpChart(String counted, List<Curve> speedUps, boolean overSequential, int base) {
        this.counted = counted;
        this.overSequential = overSequential;
        this.base = base;
        curves = speedUps;
        most = curves.stream().mapToInt(curve -> curve.points().lastKey()).max().orElseThrow();
        // With the same scale on both axes, the ideal is a straight line.
        boolean wide = ChartAxes.isWide(DoubleStream.of(base, most));
        var up = ChartAxes.of(wide ? "log" : "value", "speed-up, higher is better")
                .put("unit", "times");
        builder = new ChartBuilder(ChartAxes.counts(counted, wide), wide ? up.put("logBase", 2) : up);
    }

    /** {@code counted} is what the curves go along. Speed-up is over the least count, so a curve must start there. */
    static List<Chart> of(Heading heading, String counted, List<Curve> curves, MachineFloors floor) {
        boolean overSequential = Curve.entries(curves).stream()
                .allMatch(point ->
                        point.showing(MetricDescriptor.SPEED_UP).findAny().isPresent());
        List<Curve> lines = curves.stream()
                .filter(curve ->
                        curve.isLine() && curve.points().values().stream().allMatch(point -> point.value() > 0))
                .filter(curve -> overSequential || measuresSpeed(curve))
                .toList();
        int base = overSequential
                ? 1
                : lines.stream()
                        .mapToInt(curve -> curve.points().firstKey())
                        .min()
                        .orElse(1);
        List<Curve> speedUps = lines.stream()
                .filter(curve -> overSequential || curve.points().firstKey() == base)
                .map(curve -> speedUp(curve, overSequential))
                .toList();
        return heading.deal(speedUps, Curve.MOST_IN_A_CHART, (part, own) -> {
            var chart = new SpeedUpChart(counted, own, overSequential, base);
            chart.draw(floor);
            if (speedUps.size() < lines.size()) {
                chart.builder.say("Contenders without a score at " + chart.count(base) + " are left out.");
            }
            return chart.builder.finish(part, Curve.entries(own).stream().map(ChartPoint::key));
        });
    }

    /** So it is in JMH. Contend's suites time their workers together. */
    static boolean isTimeInEachThread(ChartPoint point) {
        return point.key().mode() != Mode.THROUGHPUT && point.traits() == null;
    }

    /** A suite's time is a wait, or that of work which grows with the threads, so more threads do not mean to lower it. */
    private static boolean measuresSpeed(Curve curve) {
        return curve.first().key().mode() == Mode.THROUGHPUT
                || curve.first().threads() == curve.last().threads()
                || isTimeInEachThread(curve.first());
    }

    private static Curve speedUp(Curve curve, boolean overSequential) {
        var points = new TreeMap<Integer, ChartPoint>();
        curve.points()
                .forEach((count, point) -> points.put(
                        count,
                        overSequential
                                ? point.showing(MetricDescriptor.SPEED_UP)
                                        .findAny()
                                        .orElseThrow()
                                : over(curve.first(), point)));
        return new Curve(points);
    }

    private static ChartPoint over(ChartPoint base, ChartPoint point) {
        Estimate ratio = point.key().equals(base.key())
                ? Estimate.withoutInterval(1)
                : Ratio.speedOf(point.metric(), base.metric()).estimate();
        double sharing =
                isTimeInEachThread(point) && base.threads() > 0 ? (double) point.threads() / base.threads() : 1;
        var scaled = new Estimate(sharing * ratio.value(), sharing * ratio.low(), sharing * ratio.high());
        return point.with(new Metric(
                MetricDescriptor.SPEED_UP,
                "",
                Direction.HIGHER,
                scaled,
                List.of(),
                point.metric().forkCount(),
                0));
    }

    private void draw(MachineFloors floor) {
        builder.say(
                overSequential
                        ? "Speed-up is over the sequential form."
                        : "Speed-up is over each one's own score at " + count(base)
                                + ", so the highest need not be the fastest.");
        builder.say(ChartAxes.describeIntervals(Curve.entries(curves)));
        var fits = new ArrayList<String>();
        for (Curve curve : curves) {
            var metrics = new TreeMap<Integer, Metric>();
            curve.points().forEach((count, point) -> metrics.put(count, point.metric()));
            Optional<ScalabilityFit> fit = ScalabilityFit.of(metrics);
            ChartBuilder.plot(builder.add(fit.isPresent() ? "scatter" : "line", curve.first()), curve);
            fit.ifPresent(found -> {
                addFit(curve, found);
                fits.add(curve.first().name() + ": " + FitPhrases.of(found) + ".");
            });
        }
        describeFits(fits);
        var ideal = builder.add("line", "ideal").put("role", "reference").putArray("data");
        ideal.addArray().add(base).add(1);
        ideal.addArray().add(most).add(ChartBuilder.round((double) most / base));
        floor.speedUp(Curve.entries(curves).getFirst(), most)
                .filter(_ -> base == 1)
                .ifPresent(point -> builder.addReference(
                        "this machine's most: " + Figures.number(point.value()) + " on " + most + " cores",
                        "yAxis",
                        point.value()));
    }

    private void addFit(Curve curve, ScalabilityFit fit) {
        var data = builder.addModel(curve.first(), "fit");
        double first = curve.points().firstKey();
        for (int step = 0; step <= FIT_SEGMENTS; step++) {
            double count = first * Math.pow(curve.points().lastKey() / first, (double) step / FIT_SEGMENTS);
            data.addArray().add(ChartBuilder.round(count)).add(ChartBuilder.round(fit.predict(count)));
        }
    }

    private void describeFits(List<String> fits) {
        int counts =
                curves.stream().mapToInt(curve -> curve.points().size()).max().orElseThrow();
        if (!fits.isEmpty()) {
            builder.say("Smooth lines are fits of the Universal Scalability Law"
                    + (counted.equals("threads") ? ", taking each thread to have a core." : "."));

            builder.say(
                    fits.size() < curves.size()
                            ? "The others have too few points for a fit, and are only joined."
                            : "");
            fits.forEach(fit -> builder.say("\n" + fit));
        } else if (counts < ScalabilityFit.FEWEST_COUNTS) {
            builder.say("Nothing is fitted: the Universal Scalability Law takes " + ScalabilityFit.FEWEST_COUNTS + " "
                    + singular() + " counts, and there are " + counts + ".");
        } else {
            builder.say("Nothing is fitted: these points do not settle the Universal Scalability Law.");
        }
    }

    private String count(int count) {
        return count + " " + (count == 1 ? singular() : counted);
    }

    private String singular() {
        return counted.substring(0, counted.length() - 1);
    }
}
