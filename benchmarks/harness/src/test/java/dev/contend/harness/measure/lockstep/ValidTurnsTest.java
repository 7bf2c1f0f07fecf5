package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.plan.Options;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@EnabledOnOs(OS.LINUX)
class ValidTurnsTest {
    @TempDir
    Path scratch;

    private List<Result> run(String... contenders) throws IOException, InterruptedException {
        var options = new Options("Planted").param("impl", contenders);
        options.forks = 1;
        options.turn = Duration.ofMillis(40);
        return ScriptedRun.of(options, Machine.current(), scratch)
                .runState()
                .results()
                .all();
    }

    @Test
    void aContendersOwnCollectionsStallsAndBackgroundThreadsStayInItsScore() throws IOException, InterruptedException {
        assertThat(run("collects", "stalls", "spins")).hasSize(3).allSatisfy(result -> {
            assertThat(result.metric("harmed").orElseThrow().forks().getFirst().iterations())
                    .contains(2.0);
            assertThat(result.metric(MetricDescriptor.RETAKEN)).isPresent();
        });
    }

    @Test
    void aMachineThatOthersKeepBusyGivesNoVerdict() throws IOException, InterruptedException {
        var over = new AtomicBoolean();
        for (int i = 0; i < 2 * Machine.current().cores(); i++) {
            Thread.ofPlatform().daemon().start(() -> {
                while (!over.get()) {
                    Thread.onSpinWait();
                }
            });
        }
        try {
            Result result = run("none").getFirst();

            assertThat(result.isDisturbed()).isTrue();
            assertThat(result.metric(MetricDescriptor.RETAKEN)
                            .orElseThrow()
                            .estimate()
                            .value())
                    .isPositive();
        } finally {
            over.set(true);
        }
    }
}
