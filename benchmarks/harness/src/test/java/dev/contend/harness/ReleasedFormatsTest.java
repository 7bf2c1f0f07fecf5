package dev.contend.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.GateOutcome;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.format.folder.RunFolder;
import dev.contend.harness.format.folder.SavedRun;
import dev.contend.harness.format.read.Sources;
import dev.contend.harness.format.write.ResultsCsv;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Source;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The folders in {@code format-1} were written by commit f5e7370, and must never be changed. */
class ReleasedFormatsTest {
    private static final Path RELEASED = Path.of("src/test/resources/format-1");

    @ParameterizedTest
    @ValueSource(strings = {"run", "check/base", "check/new"})
    void aFolderOpensWhole(String name) throws IOException {
        Path folder = RELEASED.resolve(name);
        Source source = Sources.read(folder);
        var table = new StringWriter();
        ResultsCsv.write(source.results(), table);

        assertThat(source.warnings()).isEmpty();
        assertThat(source.coverage()).isEqualTo(Source.Coverage.WHOLE);
        assertThat(table.toString()).isEqualToNormalizingNewlines(Files.readString(folder.resolve("results.csv")));
        assertThat(RunFolder.existing(folder).heats().stream()
                        .flatMap(heat -> heat.forks().stream())
                        .map(fork -> fork.readings().getFirst().score()))
                .containsExactlyInAnyOrderElementsOf(source.results().stream()
                        .flatMap(result -> result.primary().orElseThrow().forks().stream())
                        .map(ForkScore::score)
                        .toList());
        assertThat(SavedRun.at(folder).orElseThrow().command().orElseThrow().line())
                .contains("--seed 1");
    }

    @Test
    void aRunKeepsItsHistograms() {
        SavedRun run = SavedRun.at(RELEASED.resolve("run")).orElseThrow();

        assertThat(Sources.read(RELEASED.resolve("run")).results())
                .isNotEmpty()
                .allSatisfy(result ->
                        assertThat(run.latencies(result.key(), _ -> {})).hasSize(2));
    }

    @Test
    void aCheckIsJudgedAgainByItsPairs() {
        Comparison again = ResultComparator.compare(
                Sources.read(RELEASED.resolve("check/base")),
                Sources.read(RELEASED.resolve("check/new")),
                Policy.DEFAULT);
        JsonNode saved = JsonMapper.shared()
                .readTree(RELEASED.resolve("check/comparison.json"))
                .at("/results/0");

        assertThat(again.outcome()).isEqualTo(GateOutcome.FAIL);
        assertThat(again.judgements().getFirst().change().low())
                .isCloseTo(saved.path("low").asDouble(), within(1e-12));
    }
}
