package dev.contend.harness.format.write;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** The input of github-action-benchmark's custom tools, which judge a whole file in one direction. */
public final class GithubActionJson {
    private GithubActionJson() {}

    /** Writes and flushes the metrics that improve in the given direction, and leaves {@code out} open. */
    public static void write(List<Result> results, Direction better, Writer out) throws IOException {
        JsonOutput.write(out, json -> {
            json.writeStartArray();
            for (Result result : results) {
                result.metrics().stream()
                        .filter(metric -> metric.better() == better)
                        .forEach(metric -> writeEntry(json, result, metric));
            }
            json.writeEndArray();
        });
    }

    private static void writeEntry(JsonGenerator json, Result result, Metric metric) {
        var estimate = metric.estimate();
        json.writeStartObject();
        json.writeStringProperty(
                "name",
                SeriesName.of(result.key()) + (metric.name().equals(Metric.PRIMARY) ? "" : " " + metric.name()));
        json.writeStringProperty("unit", metric.unit());
        json.writeNumberProperty("value", estimate.value());
        if (estimate.hasInterval()) {
            json.writeStringProperty("range", "± " + ResultsMarkdown.figure((estimate.high() - estimate.low()) / 2));
        }
        if (metric.forkCount() > 0) {
            json.writeStringProperty("extra", "forks: " + metric.forkCount());
        }
        json.writeEndObject();
    }
}
