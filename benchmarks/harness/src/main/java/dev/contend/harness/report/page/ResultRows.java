package dev.contend.harness.report.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.contend.harness.analysis.stats.Ranking;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Setup;
import dev.contend.harness.model.Units;
import dev.contend.harness.report.answer.Criterion;
import dev.contend.harness.report.answer.ForkWarnings;
import dev.contend.harness.report.chart.Styles;
import dev.contend.harness.report.text.DisplayNames;
import dev.contend.harness.report.text.Figures;
import dev.contend.harness.report.text.RankingSentences;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each result as a row of the table, and the details that the row opens. */
final class ResultRows {
    /** @param behind how many times as fast the best of its case is; {@code place} says so in words */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Row(
            int key,
            @Nullable Double value,
            String score,
            String unit,
            String interval,
            @Nullable Double behind,
            String place,
            @Nullable Integer forks,
            List<String> warnings,
            String failure) {}

    /** @param setup its place in {@link #setups()}, or -1 */
    record Detail(
            String benchmark,
            Direction better,
            Styles.Style style,
            List<Figure> metrics,
            List<Fork> forks,
            List<Fork> baseForks,
            String unit,
            int setup) {}

    record Figure(String name, String score, String unit, String interval, String better) {}

    record Fork(@Nullable Double value, String score, List<Double> iterations) {}

    /** Enough to draw, and it keeps a long run's page small. */
    private static final MathContext ITERATION_DIGITS = new MathContext(5);

    private final KeyIndex keys;
    private final Styles styles;
    private final Map<ResultKey, Ranking.Place> places = new HashMap<>();
    private final Map<ResultKey, Metric> base = new HashMap<>();
    private final Map<ResultKey, String> words = new HashMap<>();
    private final Map<Setup, Integer> setups = new LinkedHashMap<>();
    private final List<Row> rows;
    private final List<Detail> details;

    ResultRows(Results results, List<Result> older, KeyIndex keys, Styles styles) {
        this.keys = keys;
        this.styles = styles;
        older.forEach(result -> result.primary().ifPresent(metric -> base.put(result.key(), metric)));
        for (List<Result> contenders : results.byCase().values()) {
            var ranking = Ranking.of(contenders, Criterion.of(contenders).metric);
            if (ranking.places().size() > 1 && !ranking.isDisturbed()) {
                for (Ranking.Place place : ranking.places()) {
                    places.put(place.result().key(), place);
                    words.put(place.result().key(), words(place, ranking));
                }
            }
        }
        rows = results.all().stream().map(this::row).toList();
        details = results.all().stream().map(this::detail).toList();
    }

    static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }

    List<Row> rows() {
        return rows;
    }

    List<Detail> details() {
        return details;
    }

    /** Each as pairs of a name and a value. Many results share one. */
    List<List<List<String>>> setups() {
        return setups.keySet().stream().map(ResultRows::facts).toList();
    }

    private Row row(Result result) {
        int key = keys.number(result.key());
        Criterion criterion = Criterion.of(List.of(result));
        Metric primary = result.metric(criterion.metric).or(result::primary).orElse(null);
        List<String> warnings = Stream.concat(
                        result.warnings().stream(), result.primary().map(ForkWarnings::of).orElse(List.of()).stream())
                .map(DisplayNames::printable)
                .distinct()
                .toList();
        String failure =
                DisplayNames.printable(Objects.requireNonNullElse(result.failure(), primary == null ? "no score" : ""));
        if (primary == null) {
            return new Row(key, null, "", "", "", null, "", null, warnings, failure);
        }
        Ranking.Place place = places.get(result.key());
        return new Row(
                key,
                finite(primary.estimate().value()),
                Figures.number(primary.estimate().value()),
                criterion == Criterion.MESSAGES ? "messages/op" : DisplayNames.printable(primary.unit()),
                interval(primary),
                place == null ? null : finite(place.behind().estimate().value()),
                place == null ? "" : words.getOrDefault(result.key(), ""),
                primary.forkCount() == 0 ? null : primary.forkCount(),
                warnings,
                failure);
    }

    private static String words(Ranking.Place place, Ranking ranking) {
        String word = RankingSentences.word(place, ranking);
        return place.equals(ranking.places().getFirst())
                ? "best"
                : Figures.times(place.behind().estimate()) + (word.isEmpty() ? "" : ", " + word);
    }

    private Detail detail(Result result) {
        Setup setup = result.setup();
        return new Detail(
                DisplayNames.printable(result.key().benchmark()),
                result.primary().map(Metric::better).orElse(Direction.NONE),
                styles.of(keys.names().contender(result)),
                result.metrics().stream().map(ResultRows::figure).toList(),
                result.primary().map(metric -> forks(metric, 1)).orElse(List.of()),
                result.primary()
                        .map(metric -> baseForks(result.key(), metric.unit()))
                        .orElse(List.of()),
                DisplayNames.printable(result.primary().map(Metric::unit).orElse("")),
                setup == null ? -1 : setups.computeIfAbsent(setup, _ -> setups.size()));
    }

    private static Figure figure(Metric metric) {
        return new Figure(
                metric.name().equals(Metric.PRIMARY) ? "score" : DisplayNames.printable(metric.name()),
                Figures.number(metric.estimate().value()),
                DisplayNames.printable(metric.unit()),
                interval(metric),
                metric.better() == Direction.NONE ? "" : metric.better().name().toLowerCase(Locale.ROOT));
    }

    /** Without two forks an interval is the source's own, which is of another kind. */
    private static String interval(Metric metric) {
        return Figures.interval(metric.estimate())
                + (metric.estimate().hasInterval() && metric.forkCount() < 2 ? " as stated" : "");
    }

    /** In the new side's unit. */
    private List<Fork> baseForks(ResultKey key, String unit) {
        Metric older = base.get(key);
        if (older == null) {
            return List.of();
        }
        double factor =
                older.unit().equals(unit) ? 1 : Units.factor(older.unit(), unit).orElse(Double.NaN);
        return Double.isNaN(factor) ? List.of() : forks(older, factor);
    }

    private static List<Fork> forks(Metric metric, double factor) {
        return metric.forks().stream()
                .map(fork -> new Fork(
                        finite(factor * fork.score()),
                        Figures.number(factor * fork.score()),
                        fork.iterations().stream()
                                .map(value -> factor * value)
                                .filter(Double::isFinite)
                                .map(value -> new BigDecimal(value, ITERATION_DIGITS).doubleValue())
                                .toList()))
                .toList();
    }

    private static List<List<String>> facts(Setup setup) {
        return Stream.of(
                        List.of("JVM", (setup.vmName() + " " + setup.vmVersion()).strip()),
                        List.of("JDK", setup.jdkVersion()),
                        List.of("JMH", setup.jmhVersion()),
                        List.of("JVM options", String.join(" ", setup.jvmArgs())),
                        List.of("Warm-up iterations", String.valueOf(setup.warmupIterations())),
                        List.of(
                                "An iteration lasts",
                                setup.measurementTime().isZero()
                                        ? ""
                                        : Figures.nanos(
                                                (double) setup.measurementTime().toNanos())))
                .filter(fact -> !fact.getLast().isBlank())
                .map(fact -> List.of(fact.getFirst(), DisplayNames.printable(fact.getLast())))
                .toList();
    }
}
