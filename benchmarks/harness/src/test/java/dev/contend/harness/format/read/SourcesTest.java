package dev.contend.harness.format.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.format.write.JmhJson;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Samples;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
    @TempDir
    Path folder;

    private Path run(String name, String manifest, Result... results) throws IOException {
        Path run = Files.createDirectory(folder.resolve(name));
        try (var out = Files.newBufferedWriter(run.resolve("results.json"))) {
            JmhJson.write(List.of(results), out);
        }
        Files.writeString(run.resolve("run.json"), manifest);
        return run;
    }

    @Test
    void aRunFolderAddsItsMachineAndFailures() throws IOException {
        Result result = Samples.contender("ours", 2, 10, 12);
        var source = Sources.read(run("a", """
                {"formatVersion": 1, "cpuModel": "Z80", "cores": 6, "complete": false, "failures": [
                  {"benchmark": "com.acme.Locks.throughput", "mode": "thrpt", "threads": 2, "cores": 2,
                   "params": {"impl": "stuck"}, "cause": "deadlock"}]}
                """, result));

        assertThat(source.results()).extracting(Result::key).containsExactly(result.key(), Samples.key("stuck", 2));
        assertThat(source.results().getLast().failure()).isEqualTo("deadlock");
        assertThat(source.cpuModel()).isEqualTo("Z80");
        assertThat(source.machineCores()).isEqualTo(6);
        assertThat(source.warnings()).singleElement().asString().contains("incomplete");
    }

    @Test
    void twoRunsAreKeptApartByTheirFiles() throws IOException {
        var source = Sources.readAll(List.of(
                run("a", "{}", Samples.contender("ours", 2, 10, 12)),
                run("b", "{}", Samples.contender("ours", 2, 11, 15))));

        assertThat(source.results())
                .extracting(result -> result.key().params().get("source"))
                .containsExactly("a", "b");
        assertThat(source.ambiguity()).contains("is also at");
    }

    @Test
    void aCopyAddsNoForks() throws IOException {
        Path run = run("a", "{}", Samples.contender("ours", 2, 10, 12));
        var source = Sources.readAll(List.of(run, run.resolve("results.json")));

        assertThat(source.results().getFirst().primary().orElseThrow().forkCount())
                .isEqualTo(2);
        assertThat(source.warnings()).singleElement().asString().contains("counts once");
    }

    @Test
    void theTablesOfAFileAreKeptApartAndCanBeChosen() throws IOException {
        String table = "Benchmark Mode Cnt Score Error Units\nA.get avgt 5 %d.000 ± 0.100 ns/op\n";
        Path file = Files.writeString(
                folder.resolve("README.md"), table.formatted(10) + table.formatted(20) + table.formatted(10));

        assertThat(Sources.read(file).results())
                .extracting(result -> result.key().params().get("source"))
                .containsExactly("table 1", "table 2", "table 3");
        assertThat(Sources.read(file).ambiguity()).contains("README.md#3");
        Source second = Sources.read(Path.of(file + "#2"));
        assertThat(second.ambiguity()).isNull();
        assertThat(second.results()
                        .getFirst()
                        .primary()
                        .orElseThrow()
                        .estimate()
                        .value())
                .isEqualTo(20);
        assertThatThrownBy(() -> Sources.read(Path.of(file + "#4"))).hasMessageContaining("has no table 4");
    }

    @Test
    void whatIsNoRunIsRefused() throws IOException {
        assertThatThrownBy(() -> Sources.read(folder)).hasMessageContaining("is not a run folder");
        Path newer = run("a", "{\"formatVersion\": 2}");

        assertThatThrownBy(() -> Sources.read(newer)).hasMessageContaining("newer Contend");
        assertThatThrownBy(() -> Sources.read(folder.resolve("none")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no such file");
    }
}
