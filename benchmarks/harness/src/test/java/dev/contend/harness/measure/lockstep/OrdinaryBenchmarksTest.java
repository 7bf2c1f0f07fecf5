package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.plan.Options;
import dev.contend.harness.model.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a user's own benchmarks need of their forks. */
@EnabledOnOs(OS.LINUX)
class OrdinaryBenchmarksTest {
    @TempDir
    Path scratch;

    private static Options only(String benchmark) {
        var options = new Options("Ordinary." + benchmark + "$");
        options.forks = 1;
        return options;
    }

    private ScriptedRun run(Options options) throws Exception {
        return ScriptedRun.of(options, Machine.current(), scratch);
    }

    private Result result(Options options) throws Exception {
        return run(options).runState().results().all().getFirst();
    }

    @Test
    void aBatchLongerThanItsTurnHasAScore() throws Exception {
        var options = only("batch");
        options.turn = Duration.ofMillis(1);

        assertThat(result(options).primary().orElseThrow().estimate().value()).isGreaterThanOrEqualTo(10_000);
    }

    @ParameterizedTest
    @CsvSource({"allocatesNothing, 0", "allocatesAKilobyte, 1024"})
    void allocationIsThatOfTheOperationsAlone(String benchmark, double bytes) throws Exception {
        var options = only(benchmark);
        options.turn = Duration.ofMillis(25);
        options.profilers = List.of("gc");

        assertThat(result(options)
                        .metric("gc.alloc.rate.norm")
                        .orElseThrow()
                        .estimate()
                        .value())
                .isCloseTo(bytes, within(10.0));
    }

    @Test
    void aWorkerThatIsLeftBlockedIsInterrupted() throws Exception {
        var options = only("leftBlocked");
        options.turn = Duration.ofMillis(1);
        options.grace = Duration.ofSeconds(8);

        assertThat(result(options).failure()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timesOut | threw java.lang.InterruptedException
            exhaustsMemory | ran out of memory: Java heap space
            wrapsItsCause | no set-up, caused by java.io.IOException: no such file
            chatters | trimmed while running
            """)
    void aFailureNamesItsCause(String benchmark, String cause) throws Exception {
        assertThat(result(only(benchmark)).failure()).contains(cause);
    }

    @Test
    void aChildEndsWithItsForkEvenIfItsParentIsGone() throws Exception {
        long child = Long.parseLong(run(only("leavesAChild")).trace().getFirst());

        // A zombie has no command, and only its new parent can remove it.
        while (ProcessHandle.of(child)
                .flatMap(process -> process.info().command())
                .isPresent()) {
            Thread.sleep(10);
        }
        assertThat(ProcessHandle.of(child).flatMap(process -> process.info().command()))
                .isEmpty();
    }

    @Test
    void eachForkHasItsOwnRecordingAndNoThreadOfOursInItsStacks() throws Exception {
        var options = only("allocatesNothing");
        options.forks = 2;
        options.turn = Duration.ofMillis(20);
        options.profilers = List.of("jfr:dir=" + scratch.resolve("kept"));
        assertThat(result(options).failure()).isNull();
        try (Stream<Path> files = Files.walk(scratch.resolve("kept"))) {
            assertThat(files.filter(file -> file.endsWith("profile.jfr"))).hasSize(2);
        }

        options.forks = 1;
        options.profilers = List.of("stack:lines=30");
        assertThat(run(options).logs().resolve("0001-1.log"))
                .content()
                .contains("Ordinary.spin")
                .doesNotContain("dev.contend.agent");
    }
}
