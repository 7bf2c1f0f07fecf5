package dev.contend.harness.report.chart;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.chart.Chart.Kind;
import dev.contend.harness.report.chart.ChartGroups.Group;
import dev.contend.harness.report.text.DisplayNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which charts there are, and what goes into each. No two of one list have the same name. */
public final class Charts {
    private static final UnaryOperator<ResultKey> ANY_THREADS = ChartGroups.without(true, false);
    private static final UnaryOperator<ResultKey> ANY_CORES = ChartGroups.without(false, true);

    private final String versus;
    private final List<ChartPoint> entries;
    private final ChartGroups workloads;
    private final MachineFloors floor;
    private final List<Chart> charts = new ArrayList<>();

    private Charts(Results results) {
        var names = new DisplayNames(results);
        var styles = Styles.of(results);
        versus = results.versus();
        entries = results.all().stream()
                .flatMap(result ->
                        entry(result, results.traits().get(result.key().benchmark()), names, styles))
                .toList();
        workloads = new ChartGroups(names, versus);
        floor = new MachineFloors(entries);
    }

    public static List<Chart> of(Results results) {
        var all = new Charts(results);
        all.addScores();
        all.addScaling();
        all.addSpeedUps();
        all.addLatencies();
        MetricDescriptor.indices().keySet().forEach(all::addIndex);
        all.addMessages();
        return withDistinctNames(all.charts);
    }

    public static List<Chart> of(Comparison comparison) {
        return ChangeChart.of(comparison);
    }

    public static List<Chart> of(History history) {
        return TrendChart.of(history);
    }

    /** A simulation is shown by what was simulated, and never by the simulator's speed. */
    private static Stream<ChartPoint> entry(
            Result result, @Nullable BenchmarkTraits traits, DisplayNames names, Styles styles) {
        String name = names.contender(result);
        return (result.isSimulated()
                        ? result.metric(MetricDescriptor.MESSAGES)
                                .or(() -> result.metric(MetricDescriptor.VIRTUAL_TIME))
                        : result.primary())
                        .filter(metric -> Double.isFinite(metric.estimate().value()))
                        .map(metric -> new ChartPoint(
                                result, traits, name, names.isContender(result), styles.of(name), metric))
                        .stream();
    }

    private void addScores() {
        var lone = new ArrayList<ChartPoint>();
        for (var members : ChartGroups.gather(
                entries.stream(),
                point -> List.of(point.key().without(versus), point.metric().unit()))) {
            if (members.size() == 1) {
                lone.addAll(members);
            } else {
                Group group = workloads.group(members.getFirst().key().without(versus), members);
                charts.addAll(ScoreChart.of(
                        group.heading("case", Kind.SCORES, ""), bestFirst(members), ChartPoint::name, floor));
            }
        }
        ChartGroups.gather(
                        lone.stream(),
                        point -> List.of(
                                ChartPoint.className(point.key()),
                                point.key().mode(),
                                point.metric().unit()))
                .forEach(this::addLone);
    }

    /** The methods of a class that ran with the same settings are the likeliest rivals, so they are put side by side. */
    private void addLone(List<ChartPoint> members) {
        Group group = workloads.group(ChartGroups.common(members), members);
        List<ChartPoint> rows = ChartGroups.gather(
                        members.stream(), point -> List.of(point.key().params(), point.threads(), point.cores()))
                .stream()
                .flatMap(rivals -> bestFirst(rivals).stream())
                .toList();
        charts.addAll(ScoreChart.of(
                group.heading("scores", Kind.SCORES, ""), rows, row -> ChartGroups.label(row, group.key()), floor));
    }

    private void addScaling() {
        workloads
                .of(measured(), ANY_THREADS)
                .forEach(group -> add(
                        Curve.along(ChartPoint::threads, group.entries()),
                        group,
                        (shown, curves) -> ScalingChart.of(
                                shown.heading("threads", Kind.THREADS, ": by threads"), curves, floor)));
        workloads
                .of(measured(), ANY_CORES)
                .forEach(group -> add(
                        Curve.along(ChartPoint::cores, group.entries()),
                        group,
                        (shown, curves) ->
                                ScalingChart.of(shown.heading("cores", Kind.CORES, ": by cores"), curves, floor)));
    }

    /** The law is about cores that all have work, so neither idle cores nor waiting threads may be what grows. */
    private void addSpeedUps() {
        workloads
                .of(measured().filter(point -> point.cores() <= point.threads()), ANY_CORES)
                .forEach(group -> addSpeedUp(group, Curve.along(ChartPoint::cores, group.entries()), "cores", ""));
        workloads
                .of(
                        measured().filter(point -> point.cores() == 0 || point.threads() <= point.cores()),
                        ChartGroups.without(true, true))
                .forEach(workload -> {
                    List<Curve> oneEach = Curve.along(
                            point -> point.threads() == point.cores() ? point.cores() : 0, workload.entries());
                    addSpeedUp(workload, oneEach, "cores", " with a thread for each core");
                    int counts = mostPoints(oneEach);
                    workloads.of(workload.entries().stream(), ANY_THREADS).forEach(group -> {
                        List<Curve> curves = Curve.along(ChartPoint::threads, group.entries());
                        if (mostPoints(curves) > counts) {
                            addSpeedUp(group, curves, "threads", "");
                        }
                    });
                });
    }

    private void addSpeedUp(Group group, List<Curve> along, String counted, String remark) {
        add(
                along,
                group,
                (shown, curves) -> SpeedUpChart.of(
                        shown.heading("speedup", Kind.SPEED_UP, ": speed-up" + remark), counted, curves, floor));
    }

    private void addLatencies() {
        charts.addAll(workloads
                .of(entries.stream().filter(LatencyChart::hasLatencies), UnaryOperator.identity())
                .toList()
                // Decoding the histograms is most of the work for a large run.
                .parallelStream()
                .flatMap(group ->
                        LatencyChart.of(group.heading("latency", Kind.LATENCY, ": latency"), group.entries(), floor)
                                .stream())
                .toList());
    }

    private void addIndex(String metric) {
        workloads
                .of(entries.stream().flatMap(point -> point.showing(metric)), ANY_THREADS)
                .forEach(workload -> {
                    // One worker always has an even share.
                    List<ChartPoint> telling = workload.entries().stream()
                            .filter(point -> point.threads() != 1 || point.value() < 1)
                            .toList();
                    List<Curve> curves = Curve.along(ChartPoint::threads, telling);
                    if (!curves.isEmpty()) {
                        charts.addAll(
                                ScalingChart.of(workload.heading(metric, Kind.INDEX, ": " + metric), curves, floor));
                    } else {
                        workloads
                                .of(workload.entries().stream(), UnaryOperator.identity())
                                .filter(group -> !Collections.disjoint(group.entries(), telling))
                                .forEach(group -> charts.addAll(ScoreChart.of(
                                        group.heading(metric, Kind.INDEX, ": " + metric),
                                        bestFirst(group.entries()),
                                        ChartPoint::name,
                                        floor)));
                    }
                });
    }

    private void addMessages() {
        workloads
                .of(
                        entries.stream().flatMap(point -> point.showing(MetricDescriptor.MESSAGES)),
                        key -> key.without(Results.NODES))
                .forEach(group -> add(
                        Curve.along(ChartPoint::nodes, group.entries()),
                        group,
                        (shown, curves) ->
                                MessageChart.of(shown.heading("messages", Kind.MESSAGES, ": messages"), curves)));
    }

    /** Names the charts after the entries that made it into a curve. */
    private void add(List<Curve> curves, Group group, BiFunction<Group, List<Curve>, List<Chart>> describe) {
        if (!curves.isEmpty()) {
            ResultKey key = group.key();
            String benchmark = curves.getFirst().first().key().benchmark();
            var shown = workloads.group(
                    new ResultKey(benchmark, key.mode(), key.threads(), key.cores(), key.params()),
                    Curve.entries(curves));
            charts.addAll(describe.apply(shown, curves));
        }
    }

    private Stream<ChartPoint> measured() {
        return entries.stream().filter(point -> !point.result().isSimulated());
    }

    private static int mostPoints(List<Curve> curves) {
        return curves.stream().mapToInt(curve -> curve.points().size()).max().orElse(0);
    }

    private static List<ChartPoint> bestFirst(List<ChartPoint> members) {
        return members.stream().sorted(ChartPoint.BEST_FIRST).toList();
    }

    /** One workload in two units has two charts. */
    private static List<Chart> withDistinctNames(List<Chart> charts) {
        var seen = new HashMap<String, Integer>();
        return charts.stream()
                .map(chart -> {
                    int count = seen.merge(chart.name(), 1, Integer::sum);
                    return count == 1
                            ? chart
                            : new Chart(
                                    chart.name() + "-" + count,
                                    chart.kind(),
                                    chart.title(),
                                    chart.caption(),
                                    chart.results(),
                                    chart.width(),
                                    chart.height(),
                                    chart.option());
                })
                .toList();
    }
}
