package dev.contend.harness.format.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.format.write.BencherJson;
import dev.contend.harness.format.write.GithubActionJson;
import dev.contend.harness.format.write.JmhJson;
import dev.contend.harness.format.write.ResultsCsv;
import dev.contend.harness.format.write.ResultsMarkdown;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever {@code convert} writes is read again. */
class WrittenFormatsTest {
    private interface Format {
        void write(List<Result> results, Writer out) throws IOException;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "4*4*4",
                "*.txt",
                "**",
                "a|b",
                "a\\",
                "",
                " a ",
                "N/A",
                "\t=1+1",
                "\r=1",
                "<b>",
                "`x`",
                "a, b=c (d)",
                "&amp;",
                "[a](b)",
                "-",
                "é\u00a0x"
            })
    void aParameterComesBackAsItWas(String value) throws IOException {
        var key = new ResultKey("a.B_c.d", Mode.AVERAGE_TIME, 2, 1, Map.of("text", value));
        var results = List.of(new Result(
                key,
                List.of(new Metric(
                        Metric.PRIMARY, "ns/op", Direction.LOWER, new Estimate(12.5, 12, 13), List.of(), 3, 0)),
                List.of(),
                null,
                null,
                List.of()));
        for (Format format : List.<Format>of(
                ResultsCsv::write,
                JmhJson::write,
                ResultsMarkdown::write,
                BencherJson::write,
                (all, out) -> GithubActionJson.write(all, Direction.LOWER, out))) {
            var text = new StringWriter();
            format.write(results, text);

            Result read = Inputs.read(text.toString()).results().getFirst();
            assertThat(read.key()).as(text.toString()).isEqualTo(key);
            assertThat(read.primary().orElseThrow().estimate())
                    .as(text.toString())
                    .isEqualTo(new Estimate(12.5, 12, 13));
            assertThat(text.toString()).doesNotContainPattern(",\"?[\t\r]=");
        }
    }

    @Test
    void starsThatAreNoMarkupStay() {
        assertThat(Stream.of("4*4", "4*4*4", "*.txt", "**bold**", "`a*b`", "List<String>")
                        .map(MarkdownCell::plain))
                .containsExactly("4*4", "4*4*4", "*.txt", "bold", "a*b", "List<String>");
    }
}
