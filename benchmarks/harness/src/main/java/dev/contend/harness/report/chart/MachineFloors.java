package dev.contend.harness.report.chart;

import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Units;
import dev.contend.harness.report.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** What was measured of the machine, as reference lines in the charts of the benchmarks that pay the same price. */
final class MachineFloors {
    /** A line further than this factor beyond the scores would flatten them. */
    private static final double LINEAR_REACH = 3;

    private static final double LOGARITHMIC_REACH = 100;

    record Price(String name, double nanos) {
        String label() {
            return "floor: " + name + ", " + Figures.nanos(nanos);
        }
    }

    private final List<ChartPoint> measured;

    MachineFloors(List<ChartPoint> entries) {
        measured = entries.stream()
                .filter(point -> point.traits() != null && point.value() > 0)
                .toList();
    }

    /** Draws what applies to all the entries on the axis of their scores, which is {@code xAxis} or {@code yAxis}. */
    void addToScores(ChartBuilder builder, List<ChartPoint> entries, String side, ObjectNode axis) {
        Metric metric = entries.getFirst().metric();
        if (!metric.name().equals(Metric.PRIMARY)) {
            return;
        }
        boolean rate = metric.better() == Direction.HIGHER;
        var scores = entries.stream().mapToDouble(ChartPoint::value).summaryStatistics();
        double reach = ChartAxes.isLogarithmic(axis) ? LOGARITHMIC_REACH : LINEAR_REACH;
        Units.factor(rate ? "ops/ns" : "ns/op", metric.unit()).ifPresent(factor -> {
            for (Price price : shared(entries, false)) {
                double value = factor * (rate ? 1 / price.nanos() : price.nanos());
                if (value < scores.getMax() * reach && value > scores.getMin() / LOGARITHMIC_REACH) {
                    builder.addReference(price.label(), side, value);
                } else {
                    builder.say("The machine's floor for " + price.name() + " is off the chart, at "
                            + Figures.number(value) + " " + metric.unit() + ".");
                }
            }
        });
    }

    List<Price> ofLatency(List<ChartPoint> entries) {
        return shared(entries, true);
    }

    /** The speed-up of work that shares nothing, on that many cores with a thread each. */
    Optional<ChartPoint> speedUp(ChartPoint subject, int cores) {
        return measured.stream()
                .filter(point -> point.traits() != null
                        && point.traits().idealSpeedUp()
                        && (subject.traits() == null
                                || !subject.traits()
                                        .suite()
                                        .equals(point.traits().suite())))
                .filter(point -> point.cores() == cores && point.threads() == cores)
                .findFirst()
                .flatMap(point -> point.showing(MetricDescriptor.SPEED_UP).findFirst());
    }

    private List<Price> shared(List<ChartPoint> entries, boolean latency) {
        var prices = new ArrayList<>(prices(entries.getFirst(), latency));
        entries.forEach(point -> prices.retainAll(prices(point, latency)));
        return prices;
    }

    private List<Price> prices(ChartPoint subject, boolean latency) {
        var prices = new ArrayList<Price>();
        for (BenchmarkTraits.Cost cost : subject.traits() == null
                ? List.<BenchmarkTraits.Cost>of()
                : subject.traits().floors()) {
            int times = latency ? cost.perLatency() : cost.perOperation();
            if (times > 0) {
                price(
                                cost.name(),
                                times,
                                find(
                                        cost.benchmark(),
                                        point -> !cost.betweenThreads() || isPairOf(point, subject, cost)))
                        .ifPresent(prices::add);
            }
        }
        return prices;
    }

    /** Whether the entry is of two threads like the subject's. */
    private static boolean isPairOf(ChartPoint point, ChartPoint subject, BenchmarkTraits.Cost cost) {
        return subject.threads() > 1
                && point.cores() == Math.min(2, subject.cores())
                && point.key().params().entrySet().stream()
                        .allMatch(param -> subject.key()
                                .params()
                                .getOrDefault(param.getKey(), cost.usualParams().getOrDefault(param.getKey(), ""))
                                .equals(param.getValue()));
    }

    private static Optional<Price> price(String name, int times, Optional<ChartPoint> measured) {
        return measured.flatMap(point -> Units.factor(point.metric().unit(), "ns/op").stream()
                .mapToObj(factor -> new Price(times == 1 ? name : name + " each way", times * factor * point.value()))
                .findFirst());
    }

    private Optional<ChartPoint> find(String benchmark, Predicate<ChartPoint> fits) {
        return measured.stream()
                .filter(point -> point.key().benchmark().equals(benchmark))
                .filter(fits)
                .findFirst();
    }
}
