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

class ReportIT {
    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(folder.resolve("old.json"), json(200));
        Path run = Files.createDirectory(folder.resolve("run"));
        Files.writeString(run.resolve("results.json"), json(150));
        Files.writeString(run.resolve("run.json"), """
                {"formatVersion": 1, "complete": true, "cpuModel": "Abacus 9", "seed": 5,
                 "options": {"patterns": ["Maps"], "versus": "impl"}}""");
        Files.writeString(Files.createDirectory(folder.resolve("site")).resolve("report.html"), "mine");
    }

    private static String json(int quick) {
        String result = """
                {"benchmark": "com.acme.Maps.get", "mode": "thrpt", "threads": 1, "forks": 3,
                 "jdkVersion": "25", "jvmArgs": ["-Ddata=/home/ann/big.bin"], "params": {"impl": "%s"},
                 "primaryMetric": {"score": %d, "scoreUnit": "ops/us", "rawData": [[%<d.1], [%<d.0], [%<d.2]]}}""";
        return "[" + result.formatted("quick", quick) + "," + result.formatted("</script><b>slow", 100) + "]";
    }

    @Test
    void aRunFolderGetsItsAnswerEnvironmentAndCommand() throws Exception {
        assertThat(page("run", 0, "report run"))
                .contains("quick is fastest: 1.50x", "Abacus 9", "contend run Maps --seed 5")
                .contains("-Ddata=big.bin")
                .doesNotContain("<b>slow", "/home/ann", folder.toString());
        assertThat(folder.resolve("run/plots")).isDirectoryContaining("glob:**/case_*.svg");
    }

    @Test
    void aTableWithOverlappingErrorsIsUndecided() throws Exception {
        Files.writeString(folder.resolve("jmh.csv"), """
                "Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit"
                "com.acme.Maps.hash","avgt",1,5,10.0,1.0,"ns/op"
                "com.acme.Maps.tree","avgt",1,5,10.5,1.0,"ns/op"
                """);

        assertThat(page("out", 0, "report jmh.csv --versus method")).contains("Undecided between hash and tree");
    }

    @Test
    void aComparisonThatFailsIsStillOnlyAReport() throws Exception {
        assertThat(page("out", 0, "report run/results.json --base old.json"))
                .contains("results.json against old.json", "-25.0% regressed");
        assertThat(folder.resolve("out/plots/changes.svg")).isNotEmptyFile();
    }

    @Test
    void aHistoryKeepsItsExitCodeAndMarksItsStep() throws Exception {
        Path runs = Files.createDirectory(folder.resolve("runs"));
        for (int day = 10; day < 20; day++) {
            Files.writeString(runs.resolve("2026-01-" + day + ".json"), json((day < 15 ? 2000 : 1500) + day % 2));
        }

        assertThat(page("runs", 1, "history runs")).contains("A step for the worse of -25.0%");
        assertThat(runs.resolve("plots")).isDirectoryContaining("glob:**/trend_*.svg");
    }

    @ParameterizedTest
    @CsvSource({
        "report missing --out out, no such file",
        "report old.json --base missing --out out, no such file",
        "report old.json --versus imp --out out, no result has a parameter 'imp'",
        "report old.json --threshold 3% --out out, Add --base",
        "report old.json --out old.json, is a file",
        "report old.json --out run, holds a run",
        "report old.json --out site, was not written by Contend",
        "history old.json --out run, holds a run",
        "history old.json --out site, was not written by Contend"
    })
    void badInputGetsAClearErrorAndWritesNothing(String line, String message) throws Exception {
        var outcome = Command.call(folder, line);

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains(message).doesNotContain("\tat ");
        assertThat(folder.resolve("out")).doesNotExist();
        assertThat(folder.resolve("run/report.html")).doesNotExist();
        assertThat(folder.resolve("site/report.html")).hasContent("mine");
    }

    private String page(String out, int exit, String line) throws Exception {
        var outcome = Command.call(folder, line, "--out", out);
        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(exit);
        return Files.readString(folder.resolve(out).resolve("report.html"));
    }
}
