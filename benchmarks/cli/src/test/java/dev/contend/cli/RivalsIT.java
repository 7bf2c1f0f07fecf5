package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RivalsIT {
    @TempDir
    static Path compiled;

    private static Path jar;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile() throws IOException {
        jar = UserCode.benchmarks("Rivals", UnaryOperator.identity(), compiled);
    }

    private String run(String line, Object... more) throws Exception {
        var outcome = Command.run(
                folder,
                "run --forks 2 --turn 1ms --out run " + line,
                Stream.concat(Stream.of(more), Stream.of("--jar", jar, "--classpath", UserCode.JMH))
                        .toArray());
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(Command.json(folder.resolve("run/run.json")).get("heats"))
                .hasSize(2)
                .allSatisfy(heat -> assertThat(heat.get("contenders")).hasSize(2));
        assertThat(folder.resolve("run/plots")).isDirectoryContaining("glob:**.svg");
        return outcome.out();
    }

    @Test
    void methodsAreRankedInOneUnitAndSavedUnderTheirOwnNames() throws Exception {
        assertThat(run("Json --versus method")).contains("Rivals.Json.*", "stream is fastest: 2.00x as fast as tree");

        assertThat(Command.rows(folder.resolve("run"), "primary"))
                .extracting(row -> row.getField("benchmark"))
                .containsExactlyInAnyOrder("com.acme.Rivals.Json.tree", "com.acme.Rivals.Json.stream");
        assertThat(Command.run(folder, "report run --out again").exit()).isZero();
        assertThat(folder.resolve("again/report.html")).content().contains("--versus method", "Rivals.Json.*");
    }

    @Test
    void classesAreRanked() throws Exception {
        assertThat(run("tree --versus class")).contains("Json is fastest: 4.00x as fast as Xml");
    }

    @Test
    void jvmsAreRankedAndTheirPathsKeptOutOfTheFiles() throws Exception {
        String home = System.getProperty("java.home");

        assertThat(run("Xml --vm usual= --vm", "tuned='" + home + "' -Dfactor=3 -XX:+UseSerialGC"))
                .contains("usual is fastest: 3.00x as fast as tuned");

        assertThat(Command.rows(folder.resolve("run"), "primary"))
                .extracting(row -> row.getField("param.vm"))
                .containsExactly("usual", "tuned");
        assertThat(folder.resolve("run/run.json"))
                .content()
                .contains("-Dfactor=3")
                .doesNotContain(home);
        assertThat(folder.resolve("run/report.html")).content().doesNotContain(home);
    }
}
