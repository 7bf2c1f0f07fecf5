package dev.contend.harness.format.write;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** Bencher Metric Format. It has no units: the built-in measures are nanoseconds and operations per second. */
public final class BencherJson {
    private static final Map<String, Double> NANOS = Map.of(
            "ns", 1.0, "us", 1e3, "µs", 1e3, "μs", 1e3, "ms", 1e6, "s", 1e9, "min", 60e9, "hr", 3600e9, "day",
            86_400e9);

    private BencherJson() {}

    /** Writes and flushes the results that have a score, and leaves {@code out} open. */
    public static void write(List<Result> results, Writer out) throws IOException {
        JsonOutput.write(out, json -> {
            json.writeStartObject();
            for (Result result : results) {
                if (!result.metrics().isEmpty()) {
                    json.writeObjectPropertyStart(SeriesName.of(result.key()));
                    result.metrics().forEach(metric -> writeMetric(json, metric));
                    json.writeEndObject();
                }
            }
            json.writeEndObject();
        });
    }

    private static void writeMetric(JsonGenerator json, Metric metric) {
        String unit = metric.unit();
        Double nanos = NANOS.get(unit.replaceFirst("^ops/|/op$", "").replaceFirst("sec$", "s"));
        if (nanos == null || !metric.name().equals(Metric.PRIMARY)) {
            writeMeasure(json, metric.name() + (unit.isEmpty() ? "" : " (" + unit + ")"), metric.estimate(), 1);
        } else if (unit.startsWith("ops/")) {
            writeMeasure(json, "throughput", metric.estimate(), 1e9 / nanos);
        } else {
            writeMeasure(json, "latency", metric.estimate(), nanos);
        }
    }

    /** In decimal, so that 1.001 microseconds are 1001 nanoseconds. */
    private static double times(double value, double factor) {
        return BigDecimal.valueOf(value).multiply(BigDecimal.valueOf(factor)).doubleValue();
    }

    private static void writeMeasure(JsonGenerator json, String name, Estimate estimate, double factor) {
        json.writeObjectPropertyStart(name);
        json.writeNumberProperty("value", times(estimate.value(), factor));
        if (estimate.hasInterval()) {
            json.writeNumberProperty("lower_value", times(estimate.low(), factor));
            json.writeNumberProperty("upper_value", times(estimate.high(), factor));
        }
        json.writeEndObject();
    }
}
