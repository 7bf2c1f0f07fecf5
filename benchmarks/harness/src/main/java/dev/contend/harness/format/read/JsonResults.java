package dev.contend.harness.format.read;

import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Setup;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JMH's JSON. Entries are found at any depth, since people join files into arrays and wrap them in objects. */
final class JsonResults {
    private final ParsedResults parsed;
    private final Map<Setup, Setup> setups = new HashMap<>();
    private final NamedScores named;
    private int arrays;
    private int depth;

    private JsonResults(ParsedResults parsed) {
        this.parsed = parsed;
        named = new NamedScores(parsed);
    }

    static void read(Reader text, String file, ParsedResults parsed) {
        var reader = new JsonResults(parsed);
        JsonInput.read(text, file, reader::search);
        reader.named.finish();
    }

    private void search(JsonInput json) {
        if (json.isArray()) {
            arrays++;
            depth++;
            json.elements(() -> search(json));
            // The arrays within an entry are no tables.
            if (--depth == 0) {
                parsed.endTable();
            }
        } else if (json.isObject()) {
            var entry = new Entry(json);
            json.members(entry::read);
            entry.finish();
        }
    }

    private final class Entry {
        private final JsonInput json;
        private final FileLocation place;
        private final String run = arrays > 1 ? arrays + "/" : "";
        private final Map<String, String> texts = new HashMap<>();
        private final Map<String, Integer> counts = new HashMap<>();
        private final Map<String, JsonMetric> secondaries = new LinkedHashMap<>();
        private Map<String, String> params = new HashMap<>();
        private List<String> jvmArgs = List.of();
        private List<String> heats = List.of();
        private List<String> warnings = List.of();
        private @Nullable JsonMetric primary;
        private @Nullable Integer threads;
        private @Nullable String coresParam;
        private boolean ours;

        Entry(JsonInput json) {
            this.json = json;
            this.place = json.place();
        }

        void read(String name) {
            switch (name) {
                case "benchmark",
                        "mode",
                        "jmhVersion",
                        "jdkVersion",
                        "vmName",
                        "vmVersion",
                        "warmupTime",
                        "measurementTime",
                        "name",
                        "value",
                        "unit",
                        "range",
                        "extra" -> {
                    if (json.isArray() || json.isObject()) {
                        search(json);
                    } else {
                        texts.put(name, json.text());
                    }
                }
                case "warmupIterations", "warmupBatchSize", "measurementBatchSize" -> counts.put(name, json.count());
                case "threads" -> threads = json.optionalCount();
                case "jvmArgs" -> jvmArgs = json.isArray() ? json.texts() : List.of(json.text());
                case "params" -> params = json.params();
                case "primaryMetric" -> primary = new JsonMetric(json);
                case "secondaryMetrics" -> json.members(label -> secondaries.put(label, new JsonMetric(json)));
                case "contend" -> json.members(this::readOurs);
                default -> {
                    if (json.isObject() && NamedScores.isOurs(name)) {
                        named.readMeasures(name, json);
                    } else {
                        search(json);
                    }
                }
            }
        }

        private void readOurs(String name) {
            ours = true;
            switch (name) {
                case "coresParam" -> coresParam = json.optionalText();
                case "heats" -> heats = json.texts();
                case "warnings" -> warnings = json.texts();
                default -> json.skip();
            }
        }

        void finish() {
            if (primary == null && NamedScores.isOurs(text("name")) && texts.containsKey("value")) {
                named.addBench(
                        text("name"),
                        Numbers.PLAIN.parse(text("value"), place),
                        text("unit"),
                        false,
                        text("range"),
                        text("extra"),
                        place);
            }
            String benchmark = text("benchmark");
            if (primary == null && (benchmark.isEmpty() || text("mode").isEmpty())) {
                return;
            }
            if (primary == null || benchmark.isEmpty() || text("mode").isEmpty()) {
                throw place.refuse("this entry needs a 'benchmark', a 'mode' and a 'primaryMetric'.");
            }
            Mode mode = ForeignMetrics.mode(text("mode"), place);
            String cores = coresParam == null ? null : params.remove(coresParam);
            var key =
                    new ResultKey(benchmark, mode, threads, cores == null ? null : Numbers.count(cores, place), params);
            if (!primary.hasScore()) {
                parsed.add(Result.failed(key, "its score is not a number"), place);
                return;
            }
            var metrics = new ArrayList<Metric>();
            metrics.add(metric(primary, Metric.PRIMARY, mode));
            secondaries.forEach((label, metric) -> {
                if (metric.hasScore()) {
                    metrics.add(metric(metric, ours ? label : ForeignMetrics.secondaryName(benchmark, label), mode));
                }
            });
            parsed.add(new Result(key, metrics, List.of(), setup(), null, warnings), place);
        }

        private Metric metric(JsonMetric metric, String name, Mode mode) {
            return ours ? metric.asOurs(name, mode, heats, run) : metric.asJmhs(name, mode);
        }

        private @Nullable Setup setup() {
            if (text("jdkVersion").isEmpty()) {
                return null;
            }
            var setup = new Setup(
                    text("jmhVersion"),
                    text("jdkVersion"),
                    text("vmName"),
                    text("vmVersion"),
                    jvmArgs,
                    counts.getOrDefault("warmupIterations", 0),
                    Setups.time(text("warmupTime")),
                    counts.getOrDefault("warmupBatchSize", 1),
                    Setups.time(text("measurementTime")),
                    counts.getOrDefault("measurementBatchSize", 1));
            return setups.computeIfAbsent(setup, same -> same);
        }

        private String text(String name) {
            return texts.getOrDefault(name, "");
        }
    }
}
