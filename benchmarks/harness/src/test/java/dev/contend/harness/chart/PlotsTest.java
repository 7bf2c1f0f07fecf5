package dev.contend.harness.chart;

import static dev.contend.harness.result.Samples.contender;
import static dev.contend.harness.result.Samples.key;
import static dev.contend.harness.result.Samples.latencies;
import static dev.contend.harness.result.Samples.metric;
import static dev.contend.harness.result.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.report.Names;
import dev.contend.harness.result.Direction;
import dev.contend.harness.result.Metric;
import dev.contend.harness.result.Mode;
import dev.contend.harness.result.Result;
import dev.contend.harness.result.ResultKey;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

class PlotsTest {
    private static final List<String> HOSTILE = List.of(
            "</text><script>alert(1)</script>",
            "a&b &lt; \"c\" ]]>",
            "{a|rich} {b} {value}",
            "constructor",
            "__proto__",
            "$& $1 \\",
            "日本語",
            "\0\n\ud800");

    @Test
    void usersTextStaysTextInEveryKindOfChart() throws Exception {
        String markup = "<b>{a}&";
        var all = new ArrayList<Result>();
        for (int threads = 1; threads <= 2; threads++) {
            for (String name : HOSTILE) {
                var key = new ResultKey("A." + markup, Mode.THROUGHPUT, threads, 1, Map.of("impl", name));
                var score = metric(Metric.PRIMARY, markup, Direction.HIGHER, threads, threads + 1);
                all.add(new Result(key, List.of(score), List.of(latencies(10, 200, 3000)), null, null, List.of()));
            }
        }
        var files = render(results(all.toArray(Result[]::new)));
        assertThat(files).hasSize(5);
        for (var file : files.entrySet()) {
            assertThat(file.getKey()).matches("[\\w-]+\\.svg");
            var svg = parse(file.getValue());
            assertThat(svg.getElementsByTagName("script").getLength()).isZero();
            assertThat(texts(svg))
                    .containsAll(HOSTILE.stream().map(Names::printable).toList())
                    .anyMatch(text -> text.startsWith("A." + markup));
        }
    }

    @Test
    void theXmlCheckCatchesUnescapedText() {
        assertThatThrownBy(() -> parse("<svg><text>a&b</text></svg>")).isInstanceOf(SAXException.class);
    }

    @Test
    void drawsExtremeScores() throws Exception {
        var files = render(results(
                contender("a", 1, 0, 0),
                contender("b", 1, 0),
                contender("a", 3, 1e-9, 2e-9),
                contender("b", 3, 1e9, 1e7),
                contender("a", 4, 2e6),
                contender("b", 4, 9e8),
                contender("a", 5, 2e-12),
                contender("b", 5, 3e-12),
                contender("a", 10_000, -1, 1),
                contender("b", 10_000, Double.NaN)));
        assertThat(files).hasSize(6);
        for (String svg : files.values()) {
            assertThat(svg).doesNotContain("NaN", "Infinity", "undefined", "999,999");
            assertThat(texts(parse(svg))).anyMatch(text -> text.startsWith("ops/us, higher is better"));
        }
    }

    @Test
    void failuresAloneGiveNoFiles() {
        assertThat(render(results(Result.failed(key("a", 1), "hung"), Result.failed(key("b", 1), "hung"))))
                .isEmpty();
    }

    private static Map<String, String> render(dev.contend.harness.result.Results results) {
        return Plots.render(Charts.of(results));
    }

    private static List<String> texts(Document svg) {
        var elements = svg.getElementsByTagName("text");
        return IntStream.range(0, elements.getLength())
                .mapToObj(index -> elements.item(index).getTextContent().strip())
                .toList();
    }

    private static Document parse(String svg) throws Exception {
        var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        parser.setErrorHandler(new DefaultHandler());
        return parser.parse(new InputSource(new StringReader(svg)));
    }
}
