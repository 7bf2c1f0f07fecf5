package dev.contend.harness.analysis.history;

import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Matching;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Setup;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the series run by run. */
final class SeriesTable {
    private final Policy policy;
    private final Map<ResultKey, Row> rows = new LinkedHashMap<>();
    private final Set<String> metricsSeen = new TreeSet<>();
    private final Set<String> metricsWanted = new TreeSet<>();
    private final Map<String, String> circumstances = new HashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<ResultKey, Double> trips = new HashMap<>();
    private int failures;
    private int disturbed;

    private final List<HistoryRun> runs = new ArrayList<>();

    private static final class Row {
        /** Empty for a result that the settings ignore. */
        List<String> wanted = List.of();

        final Map<String, Series> byMetric = new HashMap<>();
        int lastRun;

        /** The calls in an operation of its first run that said, or 0. */
        int batchSize;

        /** The most runs in a row that it has come back after, as one of several modules that take turns does. */
        int longestAbsence;

        History.@Nullable Ending failing;
    }

    SeriesTable(Policy policy) {
        this.policy = policy;
    }

    void add(HistoryRun run, Source source) {
        if (source.ambiguity() != null) {
            throw new InputException(source.ambiguity());
        }
        runs.add(run);
        List<Result> known =
                rows.keySet().stream().map(key -> Result.failed(key, "")).toList();
        for (var match : Matching.of(new Source("the earlier runs", known, null, null, List.of()), source)) {
            Result result = match.candidate();
            if (result != null && result.isDisturbed()) {
                row(match).lastRun = runs.size();
                disturbed++;
            } else if (result != null) {
                add(run, atUsualDistance(result, run), row(match));
            }
        }
        if (source.cpuModel() != null) {
            noteChange("CPU", source.cpuModel(), run);
        }
        source.results().stream()
                .map(result -> result.setup() == null ? "" : result.setup().jdkVersion())
                .filter(version -> !version.isBlank())
                .findFirst()
                .ifPresent(version -> noteChange("JDK", version.replaceFirst("\\+.*", ""), run));
    }

    /** A series stays at one core distance for as long as the runs have it. */
    private Result atUsualDistance(Result result, HistoryRun run) {
        if (result.distance().isEmpty()) {
            return result;
        }
        double usual = trips.computeIfAbsent(result.key(), _ -> result.tripNanos());
        if (!Distance.differs(usual, result.tripNanos())) {
            return result;
        }
        return result.at(Distance.of(usual)).orElseGet(() -> {
            trips.put(result.key(), result.tripNanos());
            notes.add("The cores of " + result.key().describe() + " change at " + run.label() + ", from "
                    + Distance.of(usual).word() + " to "
                    + Distance.of(result.tripNanos()).word() + ".");
            return result;
        });
    }

    /** A later run may know more of a key than the earlier, such as its package, which the settings may then match. */
    private Row row(Matching.Match match) {
        ResultKey key = match.key();
        return rows.containsKey(key) ? rows.get(key) : newRow(key, match);
    }

    private Row newRow(ResultKey key, Matching.Match match) {
        Row old = match.base() == null ? null : rows.remove(match.base().key());
        Row row = old == null ? new Row() : old;
        row.lastRun = old == null ? runs.size() : old.lastRun;
        row.wanted = policy.ignores(key) ? List.of() : policy.metricsFor(key);
        metricsWanted.addAll(row.wanted);
        rows.put(key, row);
        return row;
    }

    private void add(HistoryRun run, Result result, Row row) {
        row.longestAbsence = Math.max(row.longestAbsence, runs.size() - row.lastRun - 1);
        row.lastRun = runs.size();
        String fault = row.wanted.isEmpty() ? null : result.fault();
        failures += fault == null ? 0 : 1;
        row.failing = fault == null
                ? null
                : new History.Ending(result.key(), row.failing == null ? run : row.failing.since(), fault);
        for (Metric metric : result.metrics()) {
            metricsSeen.add(metric.name());
            double score = metric.estimate().value();
            boolean usable = Double.isFinite(score) && (metric.name().equals(Metric.PRIMARY) ? score > 0 : score >= 0);
            if (usable && row.wanted.contains(metric.name())) {
                row.byMetric
                        .computeIfAbsent(metric.name(), _ -> new Series(metric))
                        .add(run, result.key().shortName(), inFirstBatches(metric, result, row));
            }
        }
    }

    /** A score is for a batch of calls, so one for a smaller batch would hide a slowdown. */
    private static Metric inFirstBatches(Metric metric, Result result, Row row) {
        Setup setup = result.setup();
        int size = setup == null ? 0 : setup.measurementBatchSize();
        row.batchSize = row.batchSize == 0 ? size : row.batchSize;
        if (size == 0
                || size == row.batchSize
                || !(metric.name().equals(Metric.PRIMARY) || metric.unit().endsWith("/op"))) {
            return metric;
        }
        double factor = metric.unit().endsWith("/op") ? (double) row.batchSize / size : (double) size / row.batchSize;
        return new Metric(
                metric.name(),
                metric.unit(),
                metric.better(),
                Estimate.withoutInterval(factor * metric.estimate().value()),
                List.of());
    }

    private void noteChange(String what, String now, HistoryRun run) {
        String before = circumstances.put(what, now);
        if (before != null && !before.equals(now)) {
            notes.add("The " + what + " changes at " + run.label() + ", from " + before + " to " + now + ".");
        }
    }

    /** Throws where there is nothing to look at, which must never pass for a steady history. */
    void requireScores() {
        if (rows.values().stream().allMatch(row -> row.wanted.isEmpty() || row.byMetric.isEmpty())) {
            throw new InputException("No run has a score: every result failed, or the project's settings ignore it.");
        }
        for (String metric : metricsWanted) {
            if (!metricsSeen.contains(metric)) {
                throw Spelling.unknown("No run has the metric '" + metric + "'", metric, metricsSeen);
            }
        }
    }

    void forEach(BiConsumer<ResultKey, Series> action) {
        rows.forEach((key, row) -> row.wanted.stream()
                .filter(row.byMetric::containsKey)
                .forEach(metric -> action.accept(key, row.byMetric.get(metric))));
    }

    List<History.Ending> failing() {
        return rows.values().stream()
                .filter(row -> !isGone(row))
                .flatMap(row -> Stream.ofNullable(row.failing))
                .toList();
    }

    List<History.Ending> gone() {
        return rows.entrySet().stream()
                .filter(each ->
                        isGone(each.getValue()) && !each.getValue().wanted.isEmpty())
                .map(each -> new History.Ending(each.getKey(), runs.get(each.getValue().lastRun), ""))
                .toList();
    }

    private boolean isGone(Row row) {
        return runs.size() - row.lastRun > row.longestAbsence;
    }

    List<String> notes() {
        var all = new ArrayList<>(notes);
        if (failures > 0) {
            all.add("Failed results, which are in no series: " + failures + ".");
        }
        if (disturbed > 0) {
            all.add("Results from a machine that was too busy, which are in no series: " + disturbed + ".");
        }
        long ignored =
                rows.values().stream().filter(row -> row.wanted.isEmpty()).count();
        if (ignored > 0) {
            all.add("Ignored by the project's settings: " + ignored + " of " + rows.size() + " results.");
        }
        return all;
    }
}
