package dev.contend.harness.format.read;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the scores of formats that give each only a name: github-action-benchmark's and Bencher's. */
final class NamedScores {
    /** As {@code convert} writes it: {@code a.B.c (avgt, size=10, 2 threads) metric}. */
    private static final Pattern OURS = Pattern.compile("(?s)(\\S+) \\((thrpt|avgt|sample|ss)(, .*)?\\)(?: ([^()]+))?");

    private static final Pattern PART = Pattern.compile("(?s), ((?:[^\\\\,]++|\\\\.)++)");
    private static final Pattern COUNT = Pattern.compile("(\\d{1,9}) (thread|core)s?");

    /** As the action names JMH's results: {@code a.B.c ( {"size":"10"} )}. */
    private static final Pattern ACTIONS = Pattern.compile("(?s)(\\S+) \\( (\\{.*}) \\)");

    private static final Pattern MEASURE = Pattern.compile("(.*) \\((.*)\\)");
    private static final Pattern RATE = Pattern.compile("(?i).*/\\s*[mun]?s(ec)?");

    private final ParsedResults parsed;
    private final List<ParsedResults.Found> found = new ArrayList<>();

    /** Of the latest result with each key. */
    private final Map<ResultKey, Integer> places = new HashMap<>();

    NamedScores(ParsedResults parsed) {
        this.parsed = parsed;
    }

    static boolean isOurs(String name) {
        return OURS.matcher(name).matches();
    }

    /** One of the action's entries. {@code extra} has lines such as {@code threads: 2}. */
    void addBench(
            String name,
            double value,
            String unit,
            boolean biggerIsBetter,
            String range,
            String extra,
            FileLocation place) {
        Matcher ours = OURS.matcher(name);
        boolean own = ours.matches();
        ResultKey key = own
                ? keyOf(ours, place)
                : actionsKey(
                        name,
                        biggerIsBetter
                                || unit.startsWith("ops/")
                                || RATE.matcher(unit).matches(),
                        count("threads", extra),
                        place);
        Matcher error = Pattern.compile("± ?([\\d.]+)").matcher(range);
        Estimate estimate = ForeignMetrics.plusOrMinus(
                value, error.matches() ? Numbers.PLAIN.parse(error.group(1), place) : Double.NaN);
        // The action's count of forks comes without an interval, and Contend's with one over them.
        Integer forks = own ? count("forks", extra) : null;
        add(
                key,
                own && ours.group(4) != null ? ours.group(4) : Metric.PRIMARY,
                unit,
                estimate,
                forks == null ? 0 : forks,
                place);
    }

    /** The current value is the object with one benchmark's measures. */
    void readMeasures(String name, JsonInput json) {
        FileLocation place = json.place();
        Matcher ours = OURS.matcher(name);
        ResultKey key = ours.matches() ? keyOf(ours, place) : null;
        json.members(measure -> {
            var values = new HashMap<String, Double>();
            json.members(field -> values.put(field, json.number()));
            var estimate = new Estimate(
                    values.getOrDefault("value", Double.NaN),
                    values.getOrDefault("lower_value", Double.NaN),
                    values.getOrDefault("upper_value", Double.NaN));
            Matcher other = MEASURE.matcher(measure);
            switch (measure) {
                case "latency" -> add(requireNonNull(key), Metric.PRIMARY, "ns/op", estimate, 0, place);
                case "throughput" -> add(requireNonNull(key), Metric.PRIMARY, "ops/s", estimate, 0, place);
                default ->
                    add(
                            requireNonNull(key),
                            other.matches() ? other.group(1) : measure,
                            other.matches() ? other.group(2) : "",
                            estimate,
                            0,
                            place);
            }
        });
    }

    /** A secondary metric whose score went to the file of the other direction has no result to belong to. */
    private void add(ResultKey key, String name, String unit, Estimate estimate, int forks, FileLocation place) {
        var metric =
                new Metric(name, unit, ForeignMetrics.direction(name, unit, key.mode()), estimate, List.of(), forks, 0);
        Integer at = places.get(key);
        if (name.equals(Metric.PRIMARY)) {
            places.put(key, found.size());
            found.add(new ParsedResults.Found(
                    Double.isFinite(estimate.value())
                            ? new Result(key, List.of(metric), List.of(), null, null, List.of())
                            : Result.failed(key, "its score is not a number"),
                    place));
        } else if (at == null) {
            parsed.warn(
                    place.says(name + " of " + key.describe() + " is left out: it belongs to no result with a score."));
        } else if (found.get(at).result().failure() == null) {
            var metrics = Stream.concat(found.get(at).result().metrics().stream(), Stream.of(metric))
                    .toList();
            found.set(
                    at,
                    new ParsedResults.Found(
                            new Result(key, metrics, List.of(), null, null, List.of()),
                            found.get(at).place()));
        }
    }

    void finish() {
        found.forEach(each -> parsed.add(each.result(), each.place()));
    }

    private static ResultKey keyOf(Matcher ours, FileLocation place) {
        var params = new HashMap<String, String>();
        var counts = new HashMap<String, Integer>();
        PART.matcher(Objects.requireNonNullElse(ours.group(3), ""))
                .results()
                .map(part -> part.group(1))
                .forEach(part -> {
                    Matcher count = COUNT.matcher(part);
                    String[] param = part.split("=", 2);
                    if (count.matches()) {
                        counts.put(count.group(2), Integer.valueOf(count.group(1)));
                    } else if (param.length == 2) {
                        params.put(param[0], param[1].replaceAll("(?s)\\\\(.)", "$1"));
                    }
                });
        return new ResultKey(
                ours.group(1),
                ForeignMetrics.mode(ours.group(2), place),
                counts.get("thread"),
                counts.get("core"),
                params);
    }

    /** The action does not keep the mode. */
    private static ResultKey actionsKey(String name, boolean isRate, @Nullable Integer threads, FileLocation place) {
        var params = new HashMap<String, String>();
        Matcher withParams = ACTIONS.matcher(name);
        if (withParams.matches()) {
            JsonInput.read(Reader.of(withParams.group(2)), place.file(), json -> params.putAll(json.params()));
        }
        Mode mode = isRate ? Mode.THROUGHPUT : Mode.AVERAGE_TIME;
        return new ResultKey(withParams.matches() ? withParams.group(1) : name, mode, threads, null, params);
    }

    private static @Nullable Integer count(String name, String extra) {
        Matcher count = Pattern.compile(name + ": (\\d{1,9})").matcher(extra);
        return count.find() ? Integer.valueOf(count.group(1)) : null;
    }
}
