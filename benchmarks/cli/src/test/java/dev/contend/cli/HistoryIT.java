package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class HistoryIT {
    @TempDir
    Path folder;

    /** Throughput falls by a fifth at the seventh run, and every other run is in another unit. */
    @BeforeEach
    void writeRuns() throws IOException {
        Files.createDirectories(folder.resolve("empty"));
        Path runs = Files.createDirectories(folder.resolve("runs"));
        for (int day = 10; day < 22; day++) {
            double score = (day < 16 ? 100 : 80) + day % 3 * 0.1;
            Files.writeString(runs.resolve("2026-01-" + day + "-abcde" + day + ".json"), """
                    [{"benchmark": "com.acme.Maps.get", "mode": "thrpt", "threads": 1, "params": {"key": "<b>|"},
                      "primaryMetric": {"score": %s, "scoreUnit": "%s"}}]
                    """.formatted(
                            day % 2 == 0 ? score : score * 1000, day % 2 == 0 ? "ops/us" : "ops/ms"));
        }
    }

    @Test
    void aStepIsNamedInEveryFormat() throws Exception {
        var table = Command.call(folder, "history runs");
        assertThat(table.exit()).isEqualTo(1);
        assertThat(table.out()).contains("worse", "abcde15..abcde16", "-20.0%", "ordered by time", "FAIL");

        assertThat(Command.call(folder, "history runs --format markdown").out()).contains("key=\\<b\\>\\|");
        var csv = Command.call(folder, "history runs --format csv");
        assertThat(csv.out()).contains("primary,ops/us,step,abcde15,abcde16,");
        assertThat(csv.err()).contains("ordered by time");
        var json = JsonMapper.shared()
                .readTree(Command.call(folder, "history runs --format json").out());
        assertThat(table.out()).contains(json.at("/series/0/changes/0/bisect").stringValue());
        assertThat(json.at("/series/0/changes/0/bisect").stringValue())
                .isEqualTo("contend bisect --good abcde15 --bad abcde16 '\\bMaps.get$' -p 'key=<b>|'");
        assertThat(json.at("/series/0/changes/0/to/commit").stringValue()).isEqualTo("abcde16");
    }

    @Test
    void theProjectsSettingsApplyAndOptionsWin() throws Exception {
        Files.writeString(folder.resolve("contend.toml"), "[[benchmark]]\npattern = 'Maps'\nthreshold = '30%'\n");
        assertThat(Command.run(folder, "history runs").exit()).isZero();
        assertThat(Command.run(folder, "history runs --threshold 5%").exit()).isEqualTo(1);

        Files.writeString(folder.resolve("contend.toml"), "[[benchmark]]\npattern = 'Maps'\nignore = true\n");
        assertThat(Command.run(folder, "history runs").err()).contains("settings ignore");
    }

    @ParameterizedTest
    @CsvSource({
        "runs/2026-01-10-abcde10.json, 0, No verdict: too few runs",
        "missing, 2, no such file",
        "empty, 2, holds no runs",
        "runs --metric cpu, 2, No run has the metric"
    })
    void whatCannotBeJudgedIsSaid(String arguments, int exit, String message) throws Exception {
        var outcome = Command.call(folder, "history " + arguments);

        assertThat(outcome.exit()).isEqualTo(exit);
        assertThat(outcome.out() + outcome.err()).contains(message);
    }
}
