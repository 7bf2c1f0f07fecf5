package dev.contend.harness.report.chart;

import static dev.contend.harness.analysis.compare.Inputs.source;
import static dev.contend.harness.analysis.compare.Inputs.timing;
import static dev.contend.harness.model.Samples.contender;
import static dev.contend.harness.model.Samples.key;
import static dev.contend.harness.model.Samples.latencies;
import static dev.contend.harness.model.Samples.metric;
import static dev.contend.harness.model.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Source;
import dev.contend.harness.report.text.DisplayNames;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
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
        var threadsCoresAndNodes = List.of(List.of(2, 2, 2), List.of(1, 2, 2), List.of(2, 1, 2), List.of(2, 2, 1));
        for (String name : HOSTILE) {
            var score = metric(Metric.PRIMARY, markup, Direction.HIGHER, 1, 2);
            var fairness = metric(MetricDescriptor.FAIRNESS, "", Direction.HIGHER, 0.5);
            var messages = metric(MetricDescriptor.MESSAGES, "#/op", Direction.LOWER, 3);
            for (var at : threadsCoresAndNodes) {
                var params = Map.of("impl", name, Results.NODES, at.get(2).toString());
                all.add(new Result(
                        new ResultKey("A." + markup, Mode.THROUGHPUT, at.get(0), at.get(1), params),
                        List.of(score, fairness, messages),
                        List.of(latencies(10, 200, 3000)),
                        null,
                        null,
                        List.of()));
            }
        }
        var charts = new EnumMap<Chart.Kind, Chart>(Chart.Kind.class);
        Charts.of(results(all.toArray(Result[]::new))).forEach(chart -> charts.putIfAbsent(chart.kind(), chart));
        Source timings =
                source(HOSTILE.stream().map(name -> timing("A." + name, 1)).toArray(Result[]::new));
        charts.put(
                Chart.Kind.CHANGES,
                Charts.of(ResultComparator.compare(timings, timings, Policy.DEFAULT))
                        .getFirst());
        charts.put(
                Chart.Kind.TREND,
                Charts.of(ChartsTest.stepAtTheSixthRun("A." + markup)).getFirst());
        assertThat(charts).containsOnlyKeys(Chart.Kind.values());

        var files = Plots.render(List.copyOf(charts.values()));
        for (Chart chart : charts.values()) {
            assertThat(chart.name()).matches("[\\w-]+");
            var svg = parse(files.get(chart.name() + ".svg"));
            assertThat(svg.getElementsByTagName("script").getLength()).isZero();
            assertThat(svg.getElementsByTagName("b").getLength()).isZero();
            String text = String.join(" ", texts(svg));
            if (chart.kind() != Chart.Kind.CHANGES) {
                assertThat(text).as(chart.name()).contains("A." + markup);
            }
            if (chart.kind() != Chart.Kind.TREND) {
                assertThat(text)
                        .as(chart.name())
                        .contains(HOSTILE.stream().map(DisplayNames::printable).toList());
            }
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
    void aHugeIntervalDoesNotFlattenTheScores() throws Exception {
        var files = render(results(contender("a", 1, 10), contender("b", 1, 2, 12)));
        assertThat(texts(parse(files.values().iterator().next())))
                .filteredOn(text -> text.matches("[\\d,.]+"))
                .isNotEmpty()
                .allMatch(tick -> Double.parseDouble(tick.replace(",", "")) <= 20);
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aLogAxisWithinOnePowerOfTenReachesBothItsEnds() throws Exception {
        var forks = List.of(latencies(30, 30, 30, 30, 30, 30, 30, 40, 60, 60));
        var score = metric(Metric.PRIMARY, "ops/us", Direction.HIGHER, 1);
        var files = render(results(new Result(key("a", 1), List.of(score), forks, null, null, List.of())));
        assertThat(files.values())
                .anySatisfy(svg -> assertThat(texts(parse(svg))).contains("10 ns", "100 ns"));
    }

    @Test
    void failuresAloneGiveNoFiles() {
        assertThat(render(results(Result.failed(key("a", 1), "hung"), Result.failed(key("b", 1), "hung"))))
                .isEmpty();
    }

    private static Map<String, String> render(Results results) {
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
