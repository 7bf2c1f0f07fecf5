package dev.contend.harness.report.text;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.analysis.profile.Explanation;
import dev.contend.harness.model.ResultKey;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

/** A comparison as one JSON object. A figure that does not exist, or is infinite, is null. */
final class ComparisonJson {
    private ComparisonJson() {}

    static void write(Comparison comparison, Writer out) throws IOException {
        var text = new StringWriter();
        try (JsonGenerator json =
                JsonMapper.shared().writerWithDefaultPrettyPrinter().createGenerator(text)) {
            json.writeStartObject()
                    .writeNumberProperty("formatVersion", 1)
                    .writeBooleanProperty("passed", comparison.passed())
                    .writeBooleanProperty("strict", comparison.policy().strict())
                    .writeObjectPropertyStart("counts");
            for (Verdict verdict : Verdict.values()) {
                json.writeNumberProperty(
                        ComparisonWords.of(verdict), comparison.with(verdict).size());
            }
            json.writeEndObject().writeArrayPropertyStart("results");
            comparison.judgements().forEach(metricVerdict -> write(metricVerdict, comparison, json));
            json.writeEndArray().writeArrayPropertyStart("notes");
            comparison.notes().forEach(json::writeString);
            json.writeEndArray().writeEndObject();
        }
        out.write(text + "\n");
    }

    private static void write(MetricVerdict metricVerdict, Comparison comparison, JsonGenerator json) {
        ResultKey key = metricVerdict.key();
        json.writeStartObject()
                .writeStringProperty("benchmark", key.benchmark())
                .writeStringProperty("mode", key.mode().shortName());
        write("threads", key.threads(), json);
        write("cores", key.cores(), json);
        json.writeObjectPropertyStart("params");
        key.params().forEach(json::writeStringProperty);
        json.writeEndObject()
                .writeStringProperty("metric", metricVerdict.metric())
                .writeStringProperty("unit", metricVerdict.unit())
                .writeStringProperty("verdict", ComparisonWords.of(metricVerdict.verdict()));
        write("base", metricVerdict.base(), json);
        write("new", metricVerdict.candidate(), json);
        write("change", metricVerdict.change().value(), json);
        write("low", metricVerdict.change().low(), json);
        write("high", metricVerdict.change().high(), json);
        write("threshold", metricVerdict.threshold(), json);
        MetricVerdict.Outlook outlook = metricVerdict.outlook();
        write("detectable", outlook == null ? null : outlook.detectable(), json);
        write("forksToSettle", outlook == null ? null : outlook.forks(), json);
        json.writeStringProperty("remark", metricVerdict.remark());
        comparison.explanationOf(metricVerdict).ifPresent(explanation -> write(explanation, json));
        json.writeEndObject();
    }

    private static void write(Explanation explanation, JsonGenerator json) {
        json.writeArrayPropertyStart("causes");
        explanation
                .causes()
                .forEach(cause ->
                        finish(cause, "ns/op", json.writeStartObject().writeStringProperty("method", cause.name())));
        json.writeEndArray().writeStringProperty("causesRemark", explanation.remark());
        if (explanation.blocking() != null) {
            finish(explanation.blocking(), "ns/op", json.writeObjectPropertyStart("blocking"));
        }
        if (explanation.allocation() != null) {
            finish(explanation.allocation(), "B/op", json.writeObjectPropertyStart("allocation"));
        }
    }

    private static void finish(Explanation.Cause cause, String unit, JsonGenerator json) {
        write("base", cause.base(), json);
        write("new", cause.candidate(), json);
        write("low", cause.change().low(), json);
        write("high", cause.change().high(), json);
        json.writeStringProperty("unit", unit).writeEndObject();
    }

    private static void write(String name, @Nullable Number value, JsonGenerator json) {
        json.writeName(name);
        if (value == null || !Double.isFinite(value.doubleValue())) {
            json.writeNull();
        } else {
            json.writeNumber(value.toString());
        }
    }
}
