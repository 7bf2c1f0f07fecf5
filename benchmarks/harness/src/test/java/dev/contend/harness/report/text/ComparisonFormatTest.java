package dev.contend.harness.report.text;

import static dev.contend.harness.analysis.compare.Inputs.key;
import static dev.contend.harness.analysis.compare.Inputs.metric;
import static dev.contend.harness.analysis.compare.Inputs.near;
import static dev.contend.harness.analysis.compare.Inputs.result;
import static dev.contend.harness.analysis.compare.Inputs.source;
import static dev.contend.harness.analysis.compare.Inputs.timing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.analysis.profile.Profiles;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import tools.jackson.databind.json.JsonMapper;

class ComparisonFormatTest {
    private static final String HOSTILE = "=<b>|*x*&\"\u001b[31m\n";
    private static final Comparison COMPARISON = ResultComparator.compare(
            source(
                    slow(0.00012),
                    timing("a.B.unsure", 100),
                    timing("a.B.broken", 1),
                    counting(100_000),
                    twin("1 y=2", null),
                    twin("1", "2")),
            source(
                    slow(0.00018),
                    timing("a.B.unsure", 104.5),
                    Result.failed(key("a.B.broken"), HOSTILE),
                    counting(100_001),
                    twin("1 y=2", null),
                    twin("1", "2")),
            Policy.DEFAULT.overriddenBy(null, List.of("messages"), null, null));

    private static Result slow(double score) {
        return result(new ResultKey("a.B.slow", Mode.AVERAGE_TIME, 2, 4, Map.of("x", HOSTILE)), near("s/op", score));
    }

    private static Result counting(double messages) {
        return result(key("a.B.count"), near("ns/op", 1), metric("messages", "msg/op", messages, messages));
    }

    /** Two results whose descriptions read alike. */
    private static Result twin(String x, String y) {
        return result(
                new ResultKey(
                        "a.B.twin", Mode.AVERAGE_TIME, 1, null, y == null ? Map.of("x", x) : Map.of("x", x, "y", y)),
                near("ns/op", 1));
    }

    private static String as(ComparisonFormat format) throws IOException {
        var text = new StringWriter();
        format.write(COMPARISON, text);
        return text.toString();
    }

    @Test
    void theTableLeadsWithRegressionsAndKeepsItsDigits() throws IOException {
        List<String> lines = as(ComparisonFormat.TABLE).lines().toList();

        assertThat(lines.get(1))
                .startsWith("regressed")
                .contains("0.0001200", "0.0001800", "+50.0%")
                .doesNotContain("\u001b");
        assertThat(lines.get(2)).contains("B.count", "100000", "100001", "+0.001%", "compared exactly");
        assertThat(lines.get(4)).startsWith("inconclusive").contains("could see +", "forks a side would settle it");
        assertThat(lines.getLast())
                .isEqualTo("FAIL: 2 regressed, 1 failed, 1 inconclusive, 3 unchanged (threshold 5%)");
    }

    @Test
    void theCsvHasTheAgreedColumnsAndNoFormula() throws IOException {
        String text = as(ComparisonFormat.CSV);
        var first = CsvReader.builder().ofNamedCsvRecord(text).stream().toList().getFirst();

        assertThat(text)
                .startsWith(
                        "benchmark,mode,threads,cores,metric,unit,base,new,change,low,high,verdict,param.x,param.y,remark\r\n");
        assertThat(first.getField("verdict")).isEqualTo("regressed");
        assertThat(Double.parseDouble(first.getField("change"))).isCloseTo(0.5, within(1e-9));
        assertThat(first.getField("param.x")).isEqualTo("'" + HOSTILE);
    }

    @Test
    void markdownKeepsNamesAsText() throws IOException {
        String row = as(ComparisonFormat.MARKDOWN)
                .lines()
                .filter(line -> line.contains("B.slow"))
                .findFirst()
                .orElseThrow();

        assertThat(row).startsWith("| **regressed** |").doesNotContain("<b>", "*x*");
        assertThat(row.split("(?<!\\\\)\\|", -1)).hasSize(10);
    }

    @Test
    void markdownThatMustFitKeepsTheWorstRows() throws IOException {
        int whole = as(ComparisonFormat.MARKDOWN).getBytes(UTF_8).length;
        String cut = ComparisonMarkdown.renderWithin(COMPARISON, whole - 1);

        assertThat(cut.getBytes(UTF_8).length).isLessThan(whole);
        assertThat(cut).contains("B.slow", "more rows are left out");
        assertThat(ComparisonMarkdown.renderWithin(COMPARISON, 10)).isEmpty();
    }

    @Test
    void junitIsWellFormedWithUniqueNames() throws Exception {
        var document = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(as(ComparisonFormat.JUNIT).getBytes(UTF_8)));
        var cases = document.getElementsByTagName("testcase");
        var suite = (Element) document.getElementsByTagName("testsuite").item(0);

        assertThat(IntStream.range(0, cases.getLength()).mapToObj(i -> ((Element) cases.item(i)).getAttribute("name")))
                .hasSize(7)
                .doesNotHaveDuplicates()
                .anyMatch(name -> name.contains("=<b>|*x*&\""));
        assertThat(Stream.of("tests", "failures", "errors", "skipped").map(suite::getAttribute))
                .containsExactly("7", "2", "1", "1");
    }

    @Test
    void jsonHasEveryFigure() throws IOException {
        var json = JsonMapper.shared().readTree(as(ComparisonFormat.JSON));

        assertThat(json.get("passed").asBoolean()).isFalse();
        assertThat(json.at("/results/0/params/x").asString()).isEqualTo(HOSTILE);
        assertThat(json.at("/results/2/new").isNull()).isTrue();
        assertThat(json.at("/results/3/detectable").asDouble()).isGreaterThanOrEqualTo(0.05);
    }

    @Test
    void markdownFoldsWhatDoesNotFail() throws IOException {
        String[] parts = as(ComparisonFormat.MARKDOWN).split("<details>", 2);

        assertThat(parts[0]).contains("B.slow", "B.count", "B.broken").doesNotContain("B.unsure", "B.twin");
        assertThat(parts[1]).contains("<summary>1 inconclusive", "B.unsure", "<summary>3 unchanged");
    }

    @ParameterizedTest
    @CsvSource({
        "TABLE, in a.Lexer.<init>: ",
        "CSV, in a.Lexer.<init>: ",
        "MARKDOWN, in a.Lexer.\\<init\\>: ",
        "JUNIT, in a.Lexer.&lt;init&gt;: ",
        "JSON, a.Lexer.<init>"
    })
    void everyFormatNamesTheCause(ComparisonFormat format, String words) throws IOException {
        var text = new StringWriter();

        format.write(COMPARISON.explainedBy(Map.of(slow(1).key(), Profiles.ofASlowerLexer())), text);

        assertThat(text.toString()).containsOnlyOnce(words).contains("allocat");
    }
}
