package dev.contend.harness.format.write;

import static dev.contend.harness.model.Samples.key;
import static dev.contend.harness.model.Samples.metric;
import static dev.contend.harness.model.Samples.paired;
import static dev.contend.harness.model.Samples.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Setup;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class JmhJsonTest {
    private static final Setup SETUP = new Setup(
            "1.37", "25", "VM", "25+1", List.of("-Xmx1g"), 4, Duration.ofMillis(100), 1, Duration.ofSeconds(2), 1);

    @Test
    void writesJmhsMembersAndOurs() throws IOException {
        var forks = List.of(new ForkScore(2, List.of(1.0, 4.0), "h1"), new ForkScore(8, List.of(7.0, 9.0), null));
        var primary = new Metric(Metric.PRIMARY, "ops/us", Direction.HIGHER, new Estimate(4, 2, 8), forks);
        var p50 = metric(MetricDescriptor.LATENCY_P50, "ns", Direction.LOWER, 30);
        var written = write(
                new Result(key("a\"\n", 4), List.of(primary, p50), List.of(), SETUP, null, List.of("still warming up")),
                Result.failed(key("b", 4), "hung"));
        assertThat(written).isEqualTo(parse("""
                [{"jmhVersion": "1.37", "benchmark": "com.acme.Locks.throughput", "mode": "thrpt", "threads": 4, "forks": 2,
                  "jvm": "java", "jvmArgs": ["-Xmx1g"], "jdkVersion": "25", "vmName": "VM", "vmVersion": "25+1",
                  "warmupIterations": 4, "warmupTime": "100 ms", "warmupBatchSize": 1,
                  "measurementIterations": 2, "measurementTime": "2 s", "measurementBatchSize": 1,
                  "params": {"cores": "2", "impl": "a\\"\\n"},
                  "primaryMetric": {"score": 4.0, "scoreError": 3.0, "scoreConfidence": [2.0, 8.0],
                    "scorePercentiles": {"0.0": 1.0, "50.0": 5.5, "90.0": 9.0, "95.0": 9.0, "99.0": 9.0, "99.9": 9.0,
                      "99.99": 9.0, "99.999": 9.0, "99.9999": 9.0, "100.0": 9.0},
                    "scoreUnit": "ops/us", "rawData": [[1.0, 4.0], [7.0, 9.0]], "better": "higher", "forkScores": [2.0, 8.0]},
                  "secondaryMetrics": {"latency.p50": {"score": 30.0, "scoreError": "NaN", "scoreConfidence": ["NaN", "NaN"],
                    "scorePercentiles": {"0.0": 30.0, "50.0": 30.0, "90.0": 30.0, "95.0": 30.0, "99.0": 30.0, "99.9": 30.0,
                      "99.99": 30.0, "99.999": 30.0, "99.9999": 30.0, "100.0": 30.0},
                    "scoreUnit": "ns", "rawData": [[30.0]], "better": "lower", "forkScores": [30.0], "heats": [null]}},
                  "contend": {"coresParam": "cores", "heats": ["h1", null], "warnings": ["still warming up"]}}]
                """));
    }

    @Test
    void leavesABenchmarksOwnCoresParameterAlone() throws IOException {
        var key = new ResultKey("A.b", Mode.THROUGHPUT, 1, 2, Map.of("cores", "many"));
        var entry = write(result(key, paired(Direction.HIGHER, 1))).get(0);
        assertThat(entry.get("params")).isEqualTo(parse("{\"cores\": \"many\", \"contend.cores\": \"2\"}"));
        assertThat(entry.at("/contend/coresParam").asString()).isEqualTo("contend.cores");
    }

    @Test
    void sampleModeHasHistogramsAndThePercentilesOfSingleOperations() throws IOException {
        var metrics = new ArrayList<>(List.of(Metric.of(
                Metric.PRIMARY, "ns/op", Direction.LOWER, List.of(new ForkScore(2, List.of(1.0, 3.0), null)))));
        for (String name : List.of("p0.00", "p0.50", "p0.90", "p0.95", "p0.99", "p0.999", "p0.9999", "p1.00")) {
            metrics.add(metric(name, "ns/op", Direction.LOWER, 100.0 * metrics.size()));
        }
        var key = new ResultKey("A.b", Mode.SAMPLE_TIME, 1, null, Map.of());
        var entry = write(result(key, metrics.toArray(Metric[]::new))).get(0);
        assertThat(entry.at("/primaryMetric/rawDataHistogram")).isEqualTo(parse("[[[[1.0, 1]], [[3.0, 1]]]]"));
        assertThat(entry.get("primaryMetric").has("rawData")).isFalse();
        assertThat(entry.at("/primaryMetric/scorePercentiles/99.0").asDouble()).isEqualTo(500);
        assertThat(entry.at("/secondaryMetrics/p0.50/rawData")).isEqualTo(parse("[[200.0]]"));
        assertThat(entry.has("params")).isFalse();
    }

    @Test
    void spellsNonFiniteNumbersAsJmhDoes() throws IOException {
        var primary = paired(Direction.HIGHER, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN);
        assertThat(write(result(key("a", 1), primary)).at("/0/primaryMetric/forkScores"))
                .isEqualTo(parse("[\"+INF\", \"-INF\", \"NaN\"]"));
    }

    @Test
    void leavesTheWriterOpenAndReportsItsErrors() throws IOException {
        var out = Writer.nullWriter();
        JmhJson.write(List.of(), out);
        out.write("still open");
        out.close();
        assertThatThrownBy(() -> JmhJson.write(List.of(), out)).isInstanceOf(IOException.class);
    }

    private static JsonNode write(Result... results) throws IOException {
        var out = new StringWriter();
        JmhJson.write(List.of(results), out);
        return parse(out.toString());
    }

    private static JsonNode parse(String json) {
        return JsonMapper.shared().readTree(json);
    }
}
