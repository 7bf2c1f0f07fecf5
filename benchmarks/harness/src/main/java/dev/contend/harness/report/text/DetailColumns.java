package dev.contend.harness.report.text;

import dev.contend.harness.model.Distance;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Result;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The secondary metrics that a ranking shows beside the scores, and how each is written. */
final class DetailColumns {
    private record Detail(String heading, String metric) {}

    private static final List<Detail> DETAILS = Stream.concat(
                    Stream.of(Distance.values())
                            .map(distance -> new Detail("when " + distance.word(), distance.scoreMetric())),
                    MetricDescriptor.all().stream()
                            .filter(metric -> !metric.heading().isEmpty())
                            .map(metric -> new Detail(metric.heading(), metric.name())))
            .toList();

    private DetailColumns() {}

    static <T> void addTo(TextTable<T> table, Function<T, Result> result) {
        for (var detail : DETAILS) {
            table.right(
                    detail.heading(),
                    result.andThen(row -> row.metric(detail.metric())
                            .or(() -> row.metric(MetricDescriptor.VIRTUAL + detail.metric()))
                            .map(DetailColumns::quantity)
                            .orElse("")));
        }
        table.right(
                "retaken",
                result.andThen(row -> row.metric(MetricDescriptor.RETAKEN)
                        .map(turns -> Math.round(turns.forks().stream()
                                .mapToDouble(ForkScore::score)
                                .sum()))
                        .filter(turns -> turns > 0)
                        .map(String::valueOf)
                        .orElse("")));
    }

    static String quantity(Metric metric) {
        double value = metric.estimate().value();
        if (MetricDescriptor.indexOf(metric.name()).isPresent()
                || metric.name().startsWith(Metric.PRIMARY + ".")
                || metric.unit().equals("ratio")
                || metric.unit().equals("#/op")) {
            return Figures.number(value);
        }
        // The heading says "/op".
        String unit = metric.unit().replaceFirst("/op$", "");
        return unit.equals("ns") ? Figures.nanos(value) : Figures.number(value) + " " + DisplayNames.printable(unit);
    }
}
