package dev.contend.harness.format.read;

import static dev.contend.harness.format.read.Inputs.first;
import static dev.contend.harness.format.read.Inputs.primary;
import static dev.contend.harness.format.read.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.input.InputException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
    private static final String TEXT = """
            Benchmark           (size)  Mode  Cnt     Score    Error  Units
            Maps.get                10  avgt   25  1234.500 ± 10.250  ns/op
            Maps.get:·gc.count      10  avgt   25     3.000          counts
            """;
    private static final String CSV = """
            "Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit","Param: size"
            "Maps.get","avgt",1,25,1234.500000,10.250000,"ns/op",10
            "Maps.get:·gc.count","avgt",1,25,3.000000,NaN,"counts",10
            """;
    private static final String MARKDOWN = """
            | Benchmark | size | Mode | Cnt | Score | Error | Units | Remark |
            |:--|--|--|--|--:|--|--|--|
            | *Lookups* |
            | `Maps.get` | 10 | avgt | 25 | **1,234.500** | ± 10.250 | ns/op | best |
            | Maps.get:gc.count | 10 | avgt | 25 | 3.000 | counts | | |
            """;

    static Stream<String> theSameTable() {
        return Stream.of(
                TEXT,
                TEXT.replace("\n", "\r\n"),
                TEXT.replaceAll("(\\d)\\.(\\d)", "$1,$2"),
                TEXT.replace("1234.500", "1 234.500"),
                TEXT.replace("±", "?").replace("·", "?"),
                TEXT.replace("±", "Â±").replace("·", "Â·"),
                TEXT.replace("±", "┬▒").replace("·", "┬╖"),
                TEXT.replace("±", "+/-"),
                TEXT.replaceAll(" +", " "),
                TEXT.replaceAll(" +", "\t"),
                TEXT.replace(' ', '\u00A0'),
                TEXT.replace("ns/op", "ns/op  <-- 2 times faster"),
                TEXT.replaceAll("(?m)^", "\u001B[0m[\u001B[0minfo\u001B[0m] "),
                TEXT.replaceAll("(?m)^", "bench\tRun JMH\t2031-04-05T06:07:08.1234567Z "),
                TEXT.replaceAll("(?m)^", "   * "),
                TEXT.replaceAll("(?m)^", "runner-1  | "),
                TEXT.replace("Cnt     Score    Error", "Samples  Mean  Mean error")
                        .replace("±", " "),
                "# Results\n\nWe sample 5 times.\n```\n" + TEXT + "```\n",
                CSV,
                "Monday's run,,\n,,\n" + CSV + ",,,,\n",
                CSV.replace(',', ';').replaceAll("(\\d)\\.(\\d)", "$1,$2"),
                CSV.replace(',', '\t').replace("\"", ""),
                CSV.replaceAll("(\\d)\\.(\\d{6})", "$1,$2"),
                CSV.replace("Score", "Mean"),
                CSV.replace("(99.9%)", "（99.9%）"),
                MARKDOWN,
                MARKDOWN.replace("** | ± 10.250 |", " ± 10.250** | |"));
    }

    @ParameterizedTest
    @MethodSource
    void theSameTable(String text) {
        var source = read(text);

        assertThat(source.warnings()).isEmpty();
        assertThat(source.results()).singleElement().satisfies(result -> {
            assertThat(result.key().benchmark()).isEqualTo("Maps.get");
            assertThat(result.key().params()).isEqualTo(Map.of("size", "10"));
            assertThat(result.metrics()).extracting(Metric::name).containsExactly("primary", "gc.count");
            assertThat(result.metrics()).extracting(Metric::unit).containsExactly("ns/op", "counts");
            assertThat(result.metrics().getFirst().estimate()).isEqualTo(new Estimate(1234.5, 1224.25, 1244.75));
            assertThat(result.metrics().getFirst().samples()).isEqualTo(25);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM", "ISO-8859-1", "IBM437"})
    void encodingsMakeNoDifferenceEvenAcrossBuffers(String encoding) {
        String text = "é, filler\n".repeat(8000) + TEXT;

        assertThat(read(text.getBytes(Charset.forName(encoding))).results())
                .isEqualTo(read("\uFEFF" + TEXT).results());
    }

    @Test
    void ourTableSurvivesASpreadsheet() {
        var result = first("""
                benchmark;mode;threads;cores;metric;unit;better;score;low;high;forks;param.fair;param.sign
                Maps.get;avgt;2;;primary;s/op;lower;1,50E-07;1E-07;2E-07;5;TRUE;'+
                """);

        assertThat(result.key().params()).isEqualTo(Map.of("fair", "true", "sign", "+"));
        assertThat(result.metrics().getFirst().estimate()).isEqualTo(new Estimate(1.5e-7, 1e-7, 2e-7));
        assertThat(result.metrics().getFirst().forkCount()).isEqualTo(5);
    }

    @Test
    void parametersMayBeEmptyAbsentOrHoldSpaces() {
        var results = read("""
                Benchmark        (a)   (b)  Mode  Cnt  Score   Error  Units
                Maps.get   two words          ss       1.500          ms/op
                Maps.put         N/A    ss    ss       1.500          ms/op
                """).results();

        assertThat(results)
                .extracting(result -> result.key().params())
                .isEqualTo(List.of(Map.of("a", "two words", "b", ""), Map.of("b", "ss")));
    }

    @ParameterizedTest
    @CsvSource({"≈ 10⁻⁶, 1e-6, 3.1e-7, 3.2e-6", "≈ 10⁻¹⁰, 1e-10, 3.1e-11, 3.2e-10", "? 10??, 2.5e-4, 0, 5e-4"})
    void aMagnitudeHasAnIntervalThatSaysSo(String printed, double value, double low, double high) {
        Estimate estimate = primary("Maps.get  avgt  5  " + printed + "   s/op").estimate();

        assertThat(estimate.value()).isEqualTo(value);
        assertThat(estimate.low()).isBetween(low, low * 1.1);
        assertThat(estimate.high()).isBetween(high / 1.1, high);
    }

    @ParameterizedTest
    @CsvSource({
        "get·p0.50, p0.50",
        "p0.999, p0.999",
        "get?p0.50, p0.50",
        "reader·p1.00, reader:p1.00",
        "reader:p1.00, reader:p1.00",
        "@gc.time, gc.time",
        "reader, reader"
    })
    void secondariesHaveTheSameNamesInEveryVersion(String label, String name) {
        var result = first("Maps.get  sample  5  1.000  s/op\nMaps.get:" + label + "  sample  2.000  s/op");

        assertThat(result.metrics()).extracting(Metric::name).containsExactly("primary", name);
    }

    static Stream<List<String>> whatIsAmbiguousIsRefusedWithItsLine() {
        return Stream.of(
                List.of(TEXT + "Maps.put  10  avgt  25  1,234 ± 0.250  ns/op", "line 4: '1,234' could have"),
                List.of(TEXT.replace("(size)", "(a) (b)"), "line 2: cannot tell which"),
                List.of(CSV.replace("1234.500000", "1.234.500.000"), "line 2: '1.234.500.000' looks like"),
                List.of(CSV.replace("1234.500000", "fast"), "line 2: 'fast' is not a number"),
                List.of(CSV.replace("avgt", "quick"), "line 2: the mode 'quick'"),
                List.of(CSV + "\"Maps.put\",\"avgt\",1,25,12", "line 4: this score has no unit"),
                List.of(CSV + "\"Maps.put\",\"avgt\",1", "line 4: this row stops"),
                List.of(CSV + "\"Maps.p", "not valid CSV"),
                List.of(" \n", "is empty"),
                List.of("PK\3\4\0\0\0\0", "is not text"),
                List.of("Nothing to see", "holds no results"));
    }

    @ParameterizedTest
    @MethodSource
    void whatIsAmbiguousIsRefusedWithItsLine(List<String> textAndMessage) {
        assertThatThrownBy(() -> read(textAndMessage.getFirst()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(textAndMessage.getLast());
    }
}
