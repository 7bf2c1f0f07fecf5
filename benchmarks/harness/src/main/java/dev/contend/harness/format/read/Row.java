package dev.contend.harness.format.read;

import static java.util.Objects.requireNonNullElse;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.ResultKey;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row of a table of any format. Its numbers stay text until the whole table has shown their notation. */
record Row(FileLocation place, ResultKey key, String metric, Map<Column, String> cells) {
    /** Before the name of a secondary metric: a colon, or in some versions only the middle dot. */
    private static final Pattern SECONDARY = Pattern.compile(":(?![:\\s])|(?=Â?·)");

    /** @param params those that this row has a value for */
    static Row of(Map<Column, String> cells, Map<String, String> params, FileLocation place) {
        String benchmark = cells.getOrDefault(Column.BENCHMARK, "");
        if (benchmark.isEmpty()) {
            throw place.refuse("this row has no benchmark's name.");
        }
        String metric = cells.get(Column.METRIC);
        if (metric == null) {
            String[] parts = SECONDARY.split(benchmark, 2);
            benchmark = parts[0];
            metric = parts.length == 1 ? Metric.PRIMARY : ForeignMetrics.secondaryName(benchmark, parts[1]);
        } else if (metric.isEmpty()) {
            throw place.refuse("this row has no metric's name. The score's is 'primary'.");
        }
        var key = new ResultKey(
                benchmark,
                ForeignMetrics.mode(cells.getOrDefault(Column.MODE, ""), place),
                count(cells.get(Column.THREADS), place),
                count(cells.get(Column.CORES), place),
                params);
        return new Row(place, key, metric, cells);
    }

    private static @Nullable Integer count(@Nullable String cell, FileLocation place) {
        return cell == null || cell.isEmpty() || cell.equals("-") ? null : Numbers.count(cell, place);
    }

    private String cell(Column column) {
        return cells.getOrDefault(column, "");
    }

    List<String> numbers() {
        return List.of(cell(Column.SCORE), cell(Column.ERROR), cell(Column.LOW), cell(Column.HIGH));
    }

    /** Whether the score has one or two digits. Our own tables have as many as it takes. */
    boolean isRounded(Numbers numbers) {
        return metric.equals(Metric.PRIMARY)
                && !cells.containsKey(Column.METRIC)
                && numbers.hasFewDigits(cell(Column.SCORE), place);
    }

    /** Null if the row has no score. */
    @Nullable
    Metric toMetric(Numbers numbers) {
        Estimate estimate = numbers.estimate(cell(Column.SCORE), cell(Column.ERROR), place);
        if (!Double.isFinite(estimate.value())) {
            return null;
        }
        if (!cell(Column.LOW).isEmpty() && !cell(Column.HIGH).isEmpty()) {
            estimate = new Estimate(
                    estimate.value(), numbers.parse(cell(Column.LOW), place), numbers.parse(cell(Column.HIGH), place));
        }
        if (isRounded(numbers) && !Numbers.isMagnitude(cell(Column.SCORE))) {
            double half = numbers.lastDigit(cell(Column.SCORE), place) / 2;
            estimate = ForeignMetrics.plusOrMinus(
                    estimate.value(), half + (estimate.hasInterval() ? estimate.high() - estimate.value() : 0));
        }
        String unit = cell(Column.UNIT);
        if (unit.isEmpty() && metric.equals(Metric.PRIMARY)) {
            throw place.refuse("this score has no unit. If the file was cut short, copy it again.");
        }
        Direction better = cells.containsKey(Column.BETTER)
                ? ForeignMetrics.direction(cell(Column.BETTER), place)
                : ForeignMetrics.direction(metric, unit, key.mode());
        Integer forks = count(cell(Column.FORKS), place);
        Integer samples = count(cell(Column.SAMPLES), place);
        return new Metric(
                metric,
                unit,
                better,
                estimate,
                List.of(),
                forks == null ? 0 : forks,
                samples == null ? 0 : samples,
                requireNonNullElse(count(cell(Column.PRIOR), place), 0));
    }
}
