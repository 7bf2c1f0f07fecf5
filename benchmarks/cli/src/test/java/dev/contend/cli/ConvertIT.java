package dev.contend.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ConvertIT {
    @TempDir
    Path folder;

    @BeforeEach
    void writeTimes() throws IOException {
        Files.writeString(folder.resolve("times"), "Maps.get  avgt  5  2,500 ± 0,500  ns/op\n");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void itMergesAFileAndAPipe() throws Exception {
        var command = Command.start(folder, "convert times /dev/stdin --to csv");
        try (var in = command.process().getOutputStream()) {
            in.write("Maps.put  thrpt  9.000  ops/s\n".getBytes(UTF_8));
        }
        var outcome = command.outcome();

        assertThat(outcome.exit()).isZero();
        assertThat(outcome.out().lines().skip(1))
                .containsExactly(
                        "Maps.get,avgt,,,primary,ns/op,lower,2.5,2.0,3.0,",
                        "Maps.put,thrpt,,,primary,ops/s,higher,9.0,,,");
    }

    @Test
    void scoresOfTheOtherDirectionAreLeftOutAloud() throws Exception {
        Files.writeString(folder.resolve("rates"), "Maps.put  thrpt  9.000  ops/s\n");

        var mixed = Command.call(folder, "convert times rates --to customBiggerIsBetter");
        var none = Command.call(folder, "convert times --to github-bigger");

        assertThat(mixed.out()).contains("Maps.put").doesNotContain("Maps.get");
        assertThat(mixed.err()).contains("--to github-smaller");
        assertThat(none.exit()).isEqualTo(2);
        assertThat(none.out()).isEmpty();
    }
}
