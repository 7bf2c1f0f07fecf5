package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@EnabledOnOs(OS.LINUX)
class ExplanationIT {
    @TempDir
    Path folder;

    @Test
    void aRegressionNamesItsMethodItsWaitingAndItsAllocation() throws Exception {
        Path base = UserCode.benchmarks("Profiled", UnaryOperator.identity(), folder);
        Path candidate =
                UserCode.benchmarks("Profiled", source -> source.replace("NANOS = 100", "NANOS = 200"), folder);

        var outcome = Command.run(
                folder, "check --forks 2 --out out --base", base, "--new", candidate, "--classpath", UserCode.JMH);

        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(1);
        JsonNode result = Command.json(folder.resolve("out/comparison.json")).at("/results/0");
        assertThat(result.at("/causes/0/method").asString()).as(outcome.out()).isEqualTo("com.acme.Profiled.culprit");
        assertThat(result.at("/blocking/low").asDouble()).isPositive();
        assertThat(result.at("/allocation/new").asDouble()).isBetween(40_000.0, 60_000.0);
        assertThat(folder.resolve("out/report.html")).content().contains("Profiled.culprit");
        assertThat(Command.rows(folder.resolve("out/new"), "allocated")).isEmpty();
    }
}
