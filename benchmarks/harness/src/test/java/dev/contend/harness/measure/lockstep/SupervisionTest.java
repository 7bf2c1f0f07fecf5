package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.model.ForkRecord;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One run in which four contenders fail in four ways, each in the middle one of three cases. */
class SupervisionTest {
    private static ScriptedRun run;

    @BeforeAll
    static void runThem(@TempDir Path scratch) throws Exception {
        var options = ScriptedRun.contenders("steady", "throws", "crashes", "hangs", "wrong")
                .param("size", "0", "1", "2");
        options.forks = 2;
        options.grace = Duration.ofSeconds(5);
        run = ScriptedRun.of(options, Machine.current(), scratch);
    }

    private static List<ForkRecord> forksOf(String impl) {
        return run.runState().heats().stream()
                .flatMap(heat -> heat.forks().stream())
                .filter(fork -> impl.equals(fork.key().params().get("impl")))
                .toList();
    }

    @Test
    void theRestGoOn() {
        for (int size = 0; size < 3; size++) {
            assertThat(run.result("steady", size).primary().orElseThrow().forks())
                    .hasSize(2);
        }
        assertThat(run.runState().remaining()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"throws, IllegalStateException: as scripted", "crashes, exited with code 0"})
    void anExceptionOrACrashCostsOnlyThatResult(String impl, String cause) {
        assertThat(run.result(impl, 1).failure()).contains(cause);
        assertThat(run.result(impl, 1).metrics()).isEmpty();
        assertThat(run.result(impl, 0).primary()).isPresent();
        assertThat(forksOf(impl)).hasSize(2 + 1 + 2);
    }

    @ParameterizedTest
    @CsvSource({"hangs, hung", "wrong, wrong result: 2 + 2 = 5"})
    void aHangOrAWrongResultCostsAllScoresAndEndsTheContendersRun(String impl, String cause) {
        for (int size = 0; size < 3; size++) {
            assertThat(run.result(impl, size).failure()).contains(cause);
            assertThat(run.result(impl, size).metrics()).isEmpty();
        }
        assertThat(forksOf(impl)).hasSize(2);
    }

    @Test
    void aHangComesWithTheStacksOfVirtualThreadsToo() {
        assertThat(forksOf("hangs").getLast().failure().detail()).contains("Scripted.waitForEver");
    }

    @Test
    void noForkIsLeft() {
        assertThat(run.events(" setup "))
                .isNotEmpty()
                .allSatisfy(event -> assertThat(ProcessHandle.of(Long.parseLong(event.replaceAll(".* ", ""))))
                        .isEmpty());
    }
}
