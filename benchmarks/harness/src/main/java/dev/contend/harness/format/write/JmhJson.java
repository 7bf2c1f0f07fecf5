package dev.contend.harness.format.write;

import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Setup;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * Results in the JSON format of JMH 1.37. What that format has no place for goes into extra members, which other tools
 * ignore: {@code contend} in each entry, and {@code better} and {@code forkScores} in each metric.
 */
public final class JmhJson {
    private final JsonGenerator json;

    private JmhJson(JsonGenerator json) {
        this.json = json;
    }

    /** Writes and flushes the results that have a score, and leaves {@code out} open. */
    public static void write(List<Result> results, Writer out) throws IOException {
        JsonOutput.write(out, json -> {
            var entries = new JmhJson(json);
            json.writeStartArray();
            for (var result : results) {
                result.primary().ifPresent(primary -> entries.writeEntry(result, primary));
            }
            json.writeEndArray();
        });
    }

    private void writeEntry(Result result, Metric primary) {
        ResultKey key = result.key();
        Setup setup = result.setup();
        json.writeStartObject();
        if (setup != null) {
            json.writeStringProperty("jmhVersion", setup.jmhVersion());
        }
        json.writeStringProperty("benchmark", key.benchmark());
        json.writeStringProperty("mode", key.mode().shortName());
        if (key.threads() != null) {
            json.writeNumberProperty("threads", key.threads());
        }
        json.writeNumberProperty("forks", primary.forkCount());
        if (setup != null) {
            writeSetup(setup, primary);
        }
        writeParams(key);

        json.writeName("primaryMetric");
        writeMetric(result, primary, primary);
        json.writeObjectPropertyStart("secondaryMetrics");
        for (var metric : result.metrics()) {
            if (!metric.name().equals(Metric.PRIMARY)) {
                json.writeName(metric.name());
                writeMetric(result, metric, primary);
            }
        }
        json.writeEndObject();

        json.writeObjectPropertyStart("contend");
        json.writeStringProperty("coresParam", key.cores() == null ? null : coresParam(key));
        writeStrings("heats", heats(primary));
        writeStrings("warnings", result.warnings());
        json.writeEndObject().writeEndObject();
    }

    private void writeSetup(Setup setup, Metric primary) {
        // The real path would tell where, and by whom, the run was made.
        json.writeStringProperty("jvm", "java");
        writeStrings("jvmArgs", setup.jvmArgs());
        json.writeStringProperty("jdkVersion", setup.jdkVersion());
        json.writeStringProperty("vmName", setup.vmName());
        json.writeStringProperty("vmVersion", setup.vmVersion());
        json.writeNumberProperty("warmupIterations", setup.warmupIterations());
        json.writeStringProperty("warmupTime", time(setup.warmupTime()));
        json.writeNumberProperty("warmupBatchSize", setup.warmupBatchSize());
        json.writeNumberProperty(
                "measurementIterations",
                primary.forks().stream()
                        .mapToInt(fork -> rawData(fork).size())
                        .max()
                        .orElse(0));
        json.writeStringProperty("measurementTime", time(setup.measurementTime()));
        json.writeNumberProperty("measurementBatchSize", setup.measurementBatchSize());
    }

    private void writeParams(ResultKey key) {
        var params = new TreeMap<>(key.params());
        if (key.cores() != null) {
            params.put(coresParam(key), key.cores().toString());
        }
        if (!params.isEmpty()) {
            json.writeObjectPropertyStart("params");
            params.forEach(json::writeStringProperty);
            json.writeEndObject();
        }
    }

    private static String coresParam(ResultKey key) {
        String name = "cores";
        while (key.params().containsKey(name)) {
            name = "contend." + name;
        }
        return name;
    }

    private void writeMetric(Result result, Metric metric, Metric primary) {
        var estimate = metric.estimate();
        boolean sampled =
                result.key().mode() == Mode.SAMPLE_TIME && metric.name().equals(Metric.PRIMARY);
        json.writeStartObject();
        json.writeName("score");
        writeNumber(estimate.value());
        json.writeName("scoreError");
        writeNumber((estimate.high() - estimate.low()) / 2);
        json.writeName("scoreConfidence");
        writeNumbers(List.of(estimate.low(), estimate.high()));
        json.writeObjectPropertyStart("scorePercentiles");
        (sampled ? ScorePercentiles.ofSamples(result, metric) : ScorePercentiles.ofIterations(metric))
                .forEach((percent, value) -> {
                    json.writeName(percent.toString());
                    writeNumber(value);
                });
        json.writeEndObject();
        json.writeStringProperty("scoreUnit", metric.unit());

        json.writeArrayPropertyStart(sampled ? "rawDataHistogram" : "rawData");
        for (var fork : metric.forks()) {
            if (sampled) {
                writeOneBinHistograms(rawData(fork));
            } else {
                writeNumbers(rawData(fork));
            }
        }
        json.writeEndArray();

        json.writeStringProperty("better", ResultsCsv.word(metric.better()));
        json.writeName("forkScores");
        writeNumbers(metric.forks().stream().map(ForkScore::score).toList());
        if (metric.forkCount() != metric.forks().size()) {
            json.writeNumberProperty("forkCount", metric.forkCount());
        }
        if (metric.samples()
                != metric.forks().stream()
                        .mapToInt(fork -> fork.iterations().size())
                        .sum()) {
            json.writeNumberProperty("samples", metric.samples());
        }
        if (metric.priorDegrees() > 0) {
            json.writeNumberProperty("prior", metric.priorDegrees());
        }
        if (!heats(metric).equals(heats(primary))) {
            writeStrings("heats", heats(metric));
        }
        json.writeEndObject();
    }

    static List<Double> rawData(ForkScore fork) {
        return fork.iterations().isEmpty() ? List.of(fork.score()) : fork.iterations();
    }

    private static List<@Nullable String> heats(Metric metric) {
        return metric.forks().stream().<@Nullable String>map(ForkScore::heat).toList();
    }

    private void writeOneBinHistograms(List<Double> means) {
        json.writeStartArray();
        for (double mean : means) {
            json.writeStartArray().writeStartArray();
            writeNumber(mean);
            json.writeNumber(1).writeEndArray().writeEndArray();
        }
        json.writeEndArray();
    }

    private void writeStrings(String name, List<? extends @Nullable String> values) {
        json.writeArrayPropertyStart(name);
        for (String value : values) {
            json.writeString(value);
        }
        json.writeEndArray();
    }

    private void writeNumbers(List<Double> values) {
        json.writeStartArray();
        values.forEach(this::writeNumber);
        json.writeEndArray();
    }

    private void writeNumber(double value) {
        if (Double.isFinite(value)) {
            json.writeNumber(value);
        } else {
            json.writeString(Double.isNaN(value) ? "NaN" : value > 0 ? "+INF" : "-INF");
        }
    }

    /** As JMH's {@code TimeValue} prints it, in the largest unit that loses nothing. */
    private static String time(Duration duration) {
        if (duration.isZero()) {
            return "single-shot";
        }
        long amount = duration.toNanos();
        for (String unit : List.of("ns", "us", "ms")) {
            if (amount % 1000 != 0) {
                return amount + " " + unit;
            }
            amount /= 1000;
        }
        return amount + " s";
    }
}
