package dev.contend.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.GateOutcome;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.format.read.Sources;
import dev.contend.harness.model.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files on which a gate must not pass, from the text to the outcome. */
class WrongPassTest {
    private static final String CSV = "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit,Param: size\n";
    private static final String GET = "a.Maps.get,avgt,1,5,12.345,0.1,ns/op,1000\n";
    private static final String PUT = "a.Maps.put,avgt,1,5,23.456,0.1,ns/op,1000\n";

    @TempDir
    Path folder;

    private Source read(String text) throws IOException {
        return Sources.read(Files.writeString(Files.createTempFile(folder, "results", ""), text));
    }

    private Comparison compare(String base, String candidate, String... accepted) throws IOException {
        return ResultComparator.compare(
                read(base),
                read(candidate),
                Policy.DEFAULT.accepting(
                        Stream.of(accepted).map(Pattern::compile).toList()));
    }

    private static String log(String... benchmarks) {
        return Stream.of(benchmarks).map(name -> """
                # Measurement: 2 iterations, 1 s each
                # Benchmark mode: Average time, time/op
                # Benchmark: %s
                # Fork: 1 of 1
                Iteration   1: 10.000 ns/op
                Iteration   2: 10.100 ns/op
                """.formatted(name)).collect(Collectors.joining());
    }

    private static String json(int batch, String option, double score, String unit) {
        return String.format(Locale.ROOT, """
                [{"benchmark": "a.Maps.get", "mode": "avgt", "jdkVersion": "21", "jvmArgs": ["%s"], "measurementBatchSize": %d,
                  "primaryMetric": {"score": %f, "scoreUnit": "%s"}}]""", option, batch, score, unit);
    }

    @Test
    void aMissingResultFailsUnlessItIsAccepted() throws IOException {
        assertThat(compare(CSV + GET + PUT, CSV + GET).outcome()).isEqualTo(GateOutcome.FAIL);
        Comparison accepted = compare(CSV + GET + PUT, CSV + GET, "put");
        assertThat(accepted.outcome()).isEqualTo(GateOutcome.PASS);
        assertThat(accepted.with(Verdict.ACCEPTED)).hasSize(1);
    }

    @Test
    void aSlowdownCanBeAcceptedButNotAFailure() throws IOException {
        assertThat(compare(CSV + GET, CSV + GET.replace("12.345", "99.999"), "get")
                        .with(Verdict.ACCEPTED))
                .hasSize(1);
        assertThat(compare(CSV + GET, CSV + GET.replace("12.345", "NaN"), "get").outcome())
                .isEqualTo(GateOutcome.FAIL);
    }

    @Test
    void aBenchmarkThatFailsOnBothSidesIsNotBlamedOnTheChange() throws IOException {
        String both = CSV + GET + PUT.replace("23.456", "NaN");

        assertThat(compare(both, both).outcome()).isEqualTo(GateOutcome.NO_VERDICT);
    }

    @Test
    void aLogThatWasCutShortGivesNoVerdictOnEitherSide() throws IOException {
        String whole = log("a.Maps.get", "a.Maps.put") + """
                Benchmark  Mode  Cnt   Score   Error  Units
                Maps.get   avgt    2  10.050          ns/op
                Maps.put   avgt    2  10.050          ns/op
                """;
        assertThat(compare(whole, whole).outcome()).isEqualTo(GateOutcome.PASS);
        assertThat(compare(log("a.Maps.get"), whole).outcome()).isEqualTo(GateOutcome.NO_VERDICT);
        String cut = whole.substring(0, whole.lastIndexOf("Iteration"));

        assertThat(compare(whole, cut).outcome()).isEqualTo(GateOutcome.NO_VERDICT);
        assertThat(compare(cut, whole).outcome()).isEqualTo(GateOutcome.NO_VERDICT);
        assertThat(compare(cut, cut).outcome()).isEqualTo(GateOutcome.NO_VERDICT);
    }

    @Test
    void aTimeOfZeroIsAFailure() throws IOException {
        assertThat(compare(CSV + GET, CSV + GET.replace("12.345", "0.000")).outcome())
                .isEqualTo(GateOutcome.FAIL);
    }

    @Test
    void theUnitSaysWhichWayIsBetter() throws IOException {
        assertThat(compare(json(1, "", 400, "ops/s"), json(1, "", 200, "ops/s")).with(Verdict.REGRESSED))
                .hasSize(1);
    }

    @Test
    void anotherBatchSizeIsNotComparedAndOtherOptionsAreNamed() throws IOException {
        assertThat(compare(json(1000, "", 20, "ms/op"), json(100, "", 10, "ms/op"))
                        .with(Verdict.UNMEASURED))
                .singleElement()
                .extracting(MetricVerdict::remark)
                .asString()
                .contains("batch");
        assertThat(compare(json(1, "-Xmx1g", 20, "ms/op"), json(1, "-Xint", 20, "ms/op"))
                        .notes())
                .anyMatch(note -> note.contains("-Xmx1g in the base, -Xint now"));
    }

    @ParameterizedTest
    @CsvSource({
        "0.001, 0.002, INCONCLUSIVE",
        "0.002, 0.001, INCONCLUSIVE",
        "0.001, 0.009, REGRESSED",
        "1.000, 2.000, REGRESSED"
    })
    void roundingIsNoChange(String before, String after, Verdict verdict) throws IOException {
        String row = "A.get avgt 5 %s ms/op";

        assertThat(compare(row.formatted(before), row.formatted(after)).with(verdict))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"1,000\"", "1.000", "1 000", "1'000", "\"1,000.00\"", "\"1,00E+03\""})
    void aSpreadsheetsThousandStillMatches(String size) throws IOException {
        assertThat(compare(CSV + GET, CSV + GET.replace("12.345", "99.999").replace("1000", size))
                        .with(Verdict.REGRESSED))
                .hasSize(1);
    }

    @Test
    void aNamesakeInASubpackageIsToldApart() throws IOException {
        String table =
                "Benchmark Mode Cnt Score Error Units\nMaps.get avgt 2 10.050 ns/op\nold.Maps.get avgt 2 10.050 ns/op\n";
        String whole = log("a.Maps.get", "a.old.Maps.get") + table;

        assertThat(read(whole).results())
                .extracting(result -> result.key().benchmark())
                .containsExactly("a.Maps.get", "a.old.Maps.get");
        assertThat(compare(whole, table).with(Verdict.INCONCLUSIVE)).hasSize(2);
    }

    @Test
    void aGateRefusesRepeats() {
        assertThatThrownBy(() -> compare(CSV + GET, CSV + GET + GET.replace("12", "13")))
                .hasMessageContainingAll("is also at", "#2");
    }

    @Test
    void aRiseThatRoundingCannotExplainDoesNotPass() throws IOException {
        String table = "Benchmark Mode Cnt Score Error Units\nMaps.get avgt 1 %s ms/op\n";
        assertThat(compare(table.replace("%s", "0.001"), table.replace("%s", "0.004"))
                        .outcome())
                .isNotEqualTo(GateOutcome.PASS);
    }

    @Test
    void aLookInTheMiddleOfACheckDoesNotGiveUpOnTheBase() throws IOException {
        Source broken = read(CSV + GET.replace("12.345", "NaN"));
        Source mended = read(CSV + GET);
        assertThat(ResultComparator.interim(broken, mended, Policy.DEFAULT).with(Verdict.ADDED))
                .hasSize(1);
        assertThatThrownBy(() -> ResultComparator.compare(broken, mended, Policy.DEFAULT))
                .hasMessageContaining("every benchmark in it failed");
    }
}
