package dev.contend.harness.format.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Samples;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ExportsTest {
    private static final String NAME = "com.acme.Locks.throughput (thrpt, impl=%s, 4 threads, 2 cores)";
    private static final List<Result> RESULTS = List.of(
            Samples.result(
                    Samples.key("a", 4),
                    Samples.metric(Metric.PRIMARY, "ops/us", Direction.HIGHER, 3, 3),
                    Samples.metric("gc.count", "counts", Direction.NONE, 7)),
            Samples.result(Samples.key("b", 4), Samples.metric(Metric.PRIMARY, "ms/op", Direction.LOWER, 2)),
            Result.failed(Samples.key("<b>|@me", 4), "hung"));

    private final StringWriter out = new StringWriter();

    private void assertJson(String expected) {
        assertThat(JsonMapper.shared().readTree(out.toString()))
                .isEqualTo(JsonMapper.shared().readTree(expected));
    }

    @Test
    void bencherGetsItsOwnUnits() throws IOException {
        BencherJson.write(RESULTS, out);

        assertJson("""
                {"%s": {"throughput": {"value": 3e6, "lower_value": 3e6, "upper_value": 3e6}, "gc.count (counts)": {"value": 7.0}},
                 "%s": {"latency": {"value": 2e6}}}
                """.formatted(NAME.formatted("a"), NAME.formatted("b")));
    }

    @Test
    void theActionGetsOneDirection() throws IOException {
        GithubActionJson.write(RESULTS, Direction.HIGHER, out);

        assertJson("""
                [{"name": "%s", "unit": "ops/us", "value": 3.0, "range": "± 0", "extra": "forks: 2"}]
                """.formatted(NAME.formatted("a")));
    }

    @Test
    void markdownKeepsTextAsText() throws IOException {
        ResultsMarkdown.write(RESULTS, out);

        assertThat(out.toString()).contains("| \\<b\\>\\|\\@me | thrpt | 4 | 2 | primary | failed |");
        assertThat(MarkdownText.escape("[a](http://b)\n*c*")).isEqualTo("\\[a\\](http\\://b) \\*c\\*");
    }
}
