package dev.contend.simulation.deadlock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.simulation.Delay;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(100)
class ScenarioTest {
    private static final Path SHIPPED = Path.of("..", "scenarios");

    static String shipped(String name) throws IOException {
        return Files.readString(SHIPPED.resolve(name + ".txt"));
    }

    private static Outcome play(DeadlockStrategy strategy, String text, long seed) {
        Scenario scenario = Scenario.parse(text);
        return Outcome.of(
                DeadlockExperiment.scenario(strategy, scenario), scenario.applyTo(NetworkConditions.seeded(seed)));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OSTRICH")
    void everyShippedScenarioCompletes(DeadlockStrategy strategy) throws IOException {
        try (Stream<Path> listing = Files.list(SHIPPED)) {
            List<Path> files =
                    listing.filter(file -> file.toString().endsWith(".txt")).toList();
            assertThat(files).isNotEmpty();
            for (Path file : files) {
                assertThat(play(strategy, Files.readString(file), 1).broken())
                        .as("%s", file)
                        .isEmpty();
            }
        }
    }

    @Test
    void onlyTheCentralDetectorSeesTheFalseDeadlockWhateverTheSeed() throws IOException {
        String text = shipped("false-deadlock");
        for (long seed = 0; seed < 50; seed++) {
            Outcome central = play(DeadlockStrategy.CENTRAL_DETECTOR, text, seed);
            assertThat(central.count("falseDeadlocks")).isOne();
            assertThat(central.victims()).containsExactly(2);
            assertThat((String) central.findings().get("firstFalseDeadlock")).endsWith("2 was not waiting for 1");
            Outcome confirming = play(DeadlockStrategy.CONFIRMING_DETECTOR, text, seed);
            assertThat(confirming.sent("DENY")).isPositive();
            assertThat(confirming.count("detections")).isZero();
            assertThat(confirming.victims()).isEmpty();
            assertThat(play(DeadlockStrategy.OSTRICH, text, seed).broken()).isEmpty();
            assertThat(play(DeadlockStrategy.CENTRAL_DETECTOR, text.replace("delay 10", "delay 0.1"), seed)
                            .victims())
                    .isEmpty();
        }
    }

    @Test
    void theOstrichReportsTheStallAndTheCycle() throws IOException {
        Outcome outcome = play(DeadlockStrategy.OSTRICH, shipped("cycle"), 1);
        assertThat(outcome.broken())
                .containsExactly(DeadlockExperiment.NO_MISSED_DEADLOCK, DeadlockExperiment.LIVENESS);
        assertThat(outcome.deadlocked()).isEqualTo(List.of(1, 2, 3));
        assertThat(outcome.count("missedDeadlocks")).isOne();
    }

    @ParameterizedTest
    @MethodSource("dev.contend.simulation.deadlock.FixedGraphTest#detectors")
    void detectorsAbortOnlyOnACycle(DeadlockStrategy detector) throws IOException {
        for (long seed = 0; seed < 50; seed++) {
            Outcome hanging = play(detector, shipped("hanging-off-a-cycle"), seed);
            assertThat(hanging.deadlocked()).isEqualTo(List.of(2, 3));
            assertThat(hanging.victims()).containsExactly(3);
            assertThat(hanging.count("falseDeadlocks")).isZero();
        }
        assertThat(play(detector, shipped("paths-that-meet"), 1).count("detections"))
                .isZero();
    }

    @ParameterizedTest
    @MethodSource("dev.contend.simulation.deadlock.FixedGraphTest#detectors")
    void aCycleHasOneVictimEvenIfAllCloseItAtOnce(DeadlockStrategy detector) {
        for (int nodes = 2; nodes <= 64; nodes++) {
            StringBuilder text = new StringBuilder("nodes " + nodes + "\n");
            for (int id = 1; id <= nodes; id++) {
                text.append("lock L%d at %d\nat 0 node %d takes L%d\n".formatted(id, id, id, id));
            }
            for (int id = 1; id <= nodes; id++) {
                text.append("at 1 node %d takes L%d\n".formatted(id, id % nodes + 1));
            }
            Outcome outcome = play(detector, text.toString(), nodes);
            assertThat(outcome.broken()).isEmpty();
            assertThat(outcome.victims()).containsExactly(nodes);
        }
    }

    @ParameterizedTest
    @CsvSource({"CENTRAL_DETECTOR, 1", "CONFIRMING_DETECTOR, 3", "CHANDY_MISRA_HAAS, 4"})
    void timeToDetectCountsFromTheClosingEdge(DeadlockStrategy detector, long hops) throws IOException {
        Outcome outcome = Outcome.of(
                DeadlockExperiment.scenario(detector, Scenario.parse(shipped("cycle"))),
                NetworkConditions.seeded(1).withDelay(new Delay.Constant(Simulator.T)));
        assertThat(outcome.timesToDetect()).containsExactly(hops * Simulator.T);
    }

    @Test
    void theYoungerAskerDiesOrTheYoungerHolderIsWounded() throws IOException {
        String text = shipped("wait-die-and-wound-wait");
        assertThat(play(DeadlockStrategy.WAIT_DIE, text, 1).victims())
                .hasSizeGreaterThan(1)
                .containsOnly(3);
        assertThat(play(DeadlockStrategy.WOUND_WAIT, text, 1).victims())
                .startsWith(2)
                .doesNotContain(1);
    }

    @Test
    void theBankerPutsOffTheRequestThatStallsTheOstrich() throws IOException {
        String text = shipped("unsafe-request");
        assertThat(play(DeadlockStrategy.OSTRICH, text, 1).deadlocked()).isEqualTo(List.of(1, 2));
        assertThat(play(DeadlockStrategy.BANKER, text, 1).findings())
                .containsEntry("transactions", 2L)
                .containsEntry("aborts", 0L);
    }

    @Test
    void aSlowHolderIsNoLivelock() {
        String text = "nodes 2\nlock A at 2\nat 0 node 1 takes A\nat 5 node 2 takes A\nat 100000 node 1 commits";
        assertThat(play(DeadlockStrategy.WAIT_DIE, text, 1).broken()).isEmpty();
    }

    @Test
    void readsAFileSavedOnWindows() throws IOException {
        String text = shipped("false-deadlock");
        String saved =
                "\uFEFF" + text.replace("\n", "\r\n").replace(" -> ", "->").replace(" takes ", "\tTakes ");
        assertThat(play(DeadlockStrategy.CENTRAL_DETECTOR, saved, 1))
                .isEqualTo(play(DeadlockStrategy.CENTRAL_DETECTOR, text, 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nodes 3 | given twice
            lock A at 2 | declared twice
            lock B at 3 | no node 3
            lock B | lock NAME at NODE
            link 1 -> 1 delay 2 | two different nodes
            link 1 -> 2 delay 0 | at least 0.001
            at NaN node 1 commits | not a time
            at 4 node 1 commits | earlier than
            at 6 node 1 takes B | no lock B
            at 6 node 1 takes A | twice in one transaction
            at 6 node 1 takes | at least one lock
            at 6 node 1 releases A A | does not hold A
            at 6 node 1 commits A | names none
            at 6 node 2 commits | no transaction
            at 6 node 1 grabs A | grabs
            wait 5 | a line starts with
            """)
    void anErrorNamesItsLine(String line, String complaint) {
        assertThatThrownBy(() -> Scenario.parse("nodes 2\n\n# A comment\nlock A at 1\nat 5 node 1 takes A\n" + line))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("Line 6: ")
                .hasMessageContaining(complaint);
    }
}
