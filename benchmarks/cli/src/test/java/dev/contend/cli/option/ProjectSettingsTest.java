package dev.contend.cli.option;

import static dev.contend.harness.analysis.compare.Inputs.source;
import static dev.contend.harness.analysis.compare.Inputs.timing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.report.text.ComparisonFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
                source(timing("a.Plain.x", 3), timing("a.Noisy.x", 3), timing("a.Plain.flaky", 3)),
                source(timing("a.Plain.x", 4), timing("a.Noisy.x", 4), timing("a.Plain.flaky", 4)),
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
}
