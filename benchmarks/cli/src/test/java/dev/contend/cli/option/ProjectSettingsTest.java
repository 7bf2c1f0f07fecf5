package dev.contend.cli.option;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.report.text.ComparisonFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectSettingsTest {
    private static final String SETTINGS = """
            threshold = "10%"
            strict = true
            format = "markdown"

            [[benchmark]]
            pattern = 'Noisy\\.'
            threshold = "50%"

            [[benchmark]]
            pattern = "flaky$"
            ignore = true

            [[benchmark]]
            pattern = "Renamed"
            ignore = true
            """;

    @TempDir
    Path folder;

    private ProjectSettings load(String text, Charset charset) throws IOException {
        return ProjectSettings.load(Files.writeString(folder.resolve("contend.toml"), text, charset));
    }

    private static Comparison allAThirdSlower(Policy policy) {
        return ResultComparator.compare(
                taking(3, "a.Plain.x", "a.Noisy.x", "a.Plain.flaky"),
                taking(4, "a.Plain.x", "a.Noisy.x", "a.Plain.flaky"),
                policy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void patternsGetTheirOwnThresholdOrAreIgnored(String charset) throws IOException {
        ProjectSettings settings = load("\uFEFF" + SETTINGS.replace("\n", "\r\n"), Charset.forName(charset));
        Comparison comparison = allAThirdSlower(settings.policy());

        assertThat(settings.format()).isEqualTo(ComparisonFormat.MARKDOWN);
        assertThat(settings.policy().strict()).isTrue();
        assertThat(comparison.judgements())
                .extracting(each -> each.key().benchmark() + " " + each.verdict())
                .containsExactly("a.Plain.x REGRESSED", "a.Noisy.x UNCHANGED");
        assertThat(comparison.notes())
                .anyMatch(note -> note.contains("'Renamed'") && note.contains("matches no benchmark"));
    }

    @Test
    void theCommandLineWinsOverTheWholeFile() throws IOException {
        Policy policy = load(SETTINGS, UTF_8).policy().overriddenBy(0.2, List.of(), false, null);

        assertThat(policy.strict()).isFalse();
        assertThat(allAThirdSlower(policy).with(Verdict.REGRESSED)).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    treshold = '5%' | :1: there is no setting 'treshold' here. Did you mean 'threshold'?
                    threshold = 0.05 | :1: threshold: '0.05' is not a percentage
                    threshold = 5% | :1: not valid TOML
                    strict = 'yes' | :1: strict must be true or false
                    metrics = [true] | :1: metrics must be text
                    [benchmark];pattern = 'a' | written as [[benchmark]]
                    [[benchmark]];ignore = true | :2: a [[benchmark]] needs a pattern
                    [[benchmark]];pattern = '(' | :2: pattern: '(' is not a regular expression
                    """)
    void aMistakeIsNamedWithItsLine(String lines, String message) {
        assertThatThrownBy(() -> load(lines.replace(';', '\n'), UTF_8))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    /** Each has five forks within 1% of {@code nanos}. */
    private static Source taking(double nanos, String... benchmarks) {
        var forks =
                Stream.of(0.99, 0.995, 1.0, 1.005, 1.01).map(share -> new ForkScore(share * nanos, List.of(), null));
        var score = List.of(Metric.of(Metric.PRIMARY, "ns/op", Direction.LOWER, forks.toList()));
        var results = Stream.of(benchmarks)
                .map(name -> new ResultKey(name, Mode.AVERAGE_TIME, 1, null, Map.of()))
                .map(key -> new Result(key, score, List.of(), null, null, List.of()));
        return new Source("input", results.toList(), null, null, List.of());
    }
}
