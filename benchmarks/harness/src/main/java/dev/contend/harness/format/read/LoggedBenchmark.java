package dev.contend.harness.format.read;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Setup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a log says of one benchmark at one setting, over all its forks. */
final class LoggedBenchmark {
    private static final Pattern RESULT =
            Pattern.compile("(Secondary result|Run result|Result) ?(?:\"([^\"]*+)\")? ?:(.*)");
    private static final Pattern SECONDARY = Pattern.compile("(\\S+):\\s(.*)");
    private static final Pattern SAMPLE_COUNT = Pattern.compile("N = (\\d{1,18})");
    private static final Pattern MEAN = Pattern.compile("^(?:n = \\d++, )?mean =");

    /** A log has three decimals. Values that differ by less than a few of them show rounding, and not noise. */
    private static final double ROUNDING = 0.0025;

    private final ResultKey key;
    private final @Nullable Setup setup;
    private final int plannedIterations;
    private final FileLocation place;
    private final List<Map<String, List<Double>>> forks = new ArrayList<>();
    private final Map<String, Metric> stated = new LinkedHashMap<>();
    private Expecting expecting = Expecting.NOTHING;
    private String statedName = Metric.PRIMARY;
    private String unit = "";
    private @Nullable String failure;
    private int plannedForks;
    private int lastIteration;
    private int iterations;
    private long sampled;
    private boolean inexact;

    private enum Expecting {
        NOTHING,
        ITERATION,
        SECONDARIES,
        RESULT,
        CAUSE
    }

    LoggedBenchmark(ResultKey key, @Nullable Setup setup, int plannedIterations, FileLocation place) {
        this.key = key;
        this.setup = setup;
        this.plannedIterations = plannedIterations;
        this.place = place;
    }

    ResultKey key() {
        return key;
    }

    FileLocation place() {
        return place;
    }

    boolean hasMeasured() {
        return !forks.isEmpty() || failure != null;
    }

    /** @param cause null if it is on the next line */
    void fail(@Nullable String cause) {
        if (failure == null) {
            failure = cause == null ? "it threw an exception" : cause;
            expecting = cause == null ? Expecting.CAUSE : Expecting.NOTHING;
        }
    }

    void warmUp() {
        expecting = Expecting.NOTHING;
    }

    void iterate(int number, String rest, int plannedForks, FileLocation at) {
        if (forks.isEmpty() || number <= lastIteration) {
            forks.add(new HashMap<>());
            lastIteration = 0;
            // Old versions print a result after each fork.
            stated.clear();
        }
        inexact |= number != lastIteration + 1;
        lastIteration = number;
        iterations++;
        this.plannedForks = plannedForks;
        expecting = Expecting.ITERATION;
        takeIteration(rest.strip(), true, at);
    }

    /** Whether the line belongs to this trial. */
    boolean accept(String line, FileLocation at) {
        var result = RESULT.matcher(line);
        if (expecting != Expecting.CAUSE && result.matches() && !forks.isEmpty()) {
            String label = result.group(2) == null ? "" : result.group(2);
            boolean secondary = result.group(1).startsWith("Secondary");
            statedName = secondary
                    ? ForeignMetrics.secondaryName(key.benchmark(), label.substring(label.indexOf(':') + 1))
                    : Metric.PRIMARY;
            // In old versions the results of a group's methods follow its own, under the same heading.
            boolean member = !secondary && !label.isEmpty() && !key.benchmark().endsWith(label);
            expecting = member ? Expecting.NOTHING : Expecting.RESULT;
            return member || takeResult(result.group(3).strip(), at);
        }
        return switch (expecting) {
            case NOTHING -> false;
            case ITERATION -> takeIteration(line, false, at);
            case SECONDARIES -> takeSecondary(line, at);
            case RESULT -> takeResult(line, at);
            case CAUSE -> takeCause(line);
        };
    }

    /** Whatever the benchmark prints comes between an iteration's number and its score. */
    private boolean takeIteration(String text, boolean sameLine, FileLocation at) {
        PrintedScore measure = PrintedScore.parse(MEAN.matcher(text).replaceFirst(""), 0);
        if (measure == null
                || !(measure.unit().startsWith("ops/")
                        || measure.unit().endsWith("/op")
                        || (sameLine
                                && key.mode() == Mode.SINGLE_SHOT
                                && measure.unit().matches("[num]?s")))) {
            return false;
        }
        Estimate value = measure.estimate(at);
        inexact |= !Character.isDigit(measure.score().charAt(0));
        unit = measure.unit();
        record(Metric.PRIMARY, value.value());
        expecting = Expecting.SECONDARIES;
        return true;
    }

    private boolean takeSecondary(String line, FileLocation at) {
        var secondary = SECONDARY.matcher(line);
        PrintedScore measure = secondary.matches() ? PrintedScore.parse(secondary.group(2), 0) : null;
        if (measure != null) {
            record(
                    ForeignMetrics.secondaryName(key.benchmark(), secondary.group(1)),
                    measure.estimate(at).value());
        } else if (!secondary.matches()) {
            expecting = Expecting.NOTHING;
        }
        return measure != null;
    }

    private void record(String name, double value) {
        if (Double.isFinite(value)) {
            forks.getLast().computeIfAbsent(name, _ -> new ArrayList<>()).add(value);
        }
    }

    private boolean takeResult(String text, FileLocation at) {
        if (text.isEmpty()) {
            return true;
        }
        var count = SAMPLE_COUNT.matcher(text);
        if (count.matches()) {
            sampled = Long.parseLong(count.group(1));
            return true;
        }
        expecting = Expecting.NOTHING;
        PrintedScore measure = PrintedScore.parse(MEAN.matcher(text).replaceFirst(""), 0);
        if (measure != null && Double.isFinite(measure.estimate(at).value())) {
            stated.put(statedName, summary(statedName, measure.unit(), measure.estimate(at)));
        }
        return measure != null;
    }

    private boolean takeCause(String line) {
        if (!line.isEmpty()) {
            failure = line;
            expecting = Expecting.NOTHING;
        }
        return true;
    }

    private Metric summary(String name, String unit, Estimate estimate) {
        long samples = key.mode() == Mode.SAMPLE_TIME ? sampled : iterations;
        return ForeignMetrics.of(
                name, unit, ForeignMetrics.direction(name, unit, key.mode()), estimate, List.of(), samples);
    }

    boolean isFinished() {
        return failure == null
                && forks.size() >= Math.max(1, plannedForks)
                && (stated.containsKey(Metric.PRIMARY) || (lastIteration == plannedIterations && hasEveryIteration()));
    }

    private boolean hasEveryIteration() {
        return !inexact
                && forks.size() >= plannedForks
                && (plannedIterations == 0 || iterations == plannedIterations * forks.size())
                && values(Metric.PRIMARY).size() == iterations
                && iterations > 0;
    }

    private List<Double> values(String name) {
        return forks.stream()
                .flatMap(fork -> fork.getOrDefault(name, List.of()).stream())
                .toList();
    }

    /** Reports a trial for which the table has no row. */
    void report(ParsedResults parsed) {
        if (failure != null) {
            parsed.add(Result.failed(key, failure), place);
        } else if (isFinished()) {
            var metrics = new LinkedHashMap<String, Metric>();
            metrics.put(
                    Metric.PRIMARY,
                    summary(Metric.PRIMARY, unit, Estimate.withoutInterval(mean(values(Metric.PRIMARY)))));
            metrics.putAll(stated);
            parsed.add(enrich(new Result(key, List.copyOf(metrics.values()), List.of(), null, null, List.of())), place);
        } else {
            parsed.cutShort(place.says(key.describe() + " did not finish, and is left out."));
        }
    }

    /** The summary, with the full name, the setup, and the forks if the log shows all of them well enough. */
    Result enrich(Result summary) {
        Metric primary = summary.primary().orElse(null);
        if (primary == null) {
            return Result.failed(key, failure == null ? "it has no score" : failure);
        }
        var spread = values(Metric.PRIMARY).stream().mapToDouble(value -> value).summaryStatistics();
        double score = primary.estimate().value();
        boolean usable = hasEveryIteration()
                && (iterations == 1 || spread.getMax() - spread.getMin() > ROUNDING)
                && score > spread.getMin() - ROUNDING
                && score < spread.getMax() + ROUNDING;
        return new Result(
                key,
                summary.metrics().stream()
                        .map(metric -> usable ? withForks(metric) : metric)
                        .toList(),
                List.of(),
                setup,
                null,
                Stream.concat(
                                summary.warnings().stream(),
                                Stream.ofNullable(failure).map(cause -> "a fork failed: " + cause))
                        .toList());
    }

    private Metric withForks(Metric metric) {
        var scores = new ArrayList<ForkScore>();
        for (var fork : forks) {
            List<Double> values = fork.get(metric.name());
            if (values == null) {
                return metric;
            }
            scores.add(new ForkScore(mean(values), values, null));
        }
        return ForeignMetrics.of(
                metric.name(), metric.unit(), metric.better(), metric.estimate(), scores, metric.samples());
    }

    private static double mean(List<Double> values) {
        return values.stream().mapToDouble(value -> value).average().orElse(Double.NaN);
    }
}
