package dev.contend.simulation.deadlock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.deadlock.DeadlockCommand;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.Violation;
import dev.contend.testing.Searches;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each bug is planted in what a sound node is told, and the checker must catch it. */
@Timeout(100)
class PlantedBugsTest {
    /** Passes commands through {@code commands}, and drops the messages of one type. */
    private record Tampered(Node node, UnaryOperator<Message> commands, String ignored) implements Node {
        @Override
        public void command(Message command) {
            node.command(commands.apply(command));
        }

        @Override
        public void receive(int from, Message message) {
            if (!message.type().equals(ignored)) {
                node.receive(from, message);
            }
        }
    }

    private static Outcome play(DeadlockStrategy judgedAs, String text, Function<Context, Node> nodes) {
        Scenario scenario = Scenario.parse(text);
        Outcome outcome = Outcome.of(
                DeadlockExperiment.scenario(judgedAs, scenario).withNodes(nodes),
                scenario.applyTo(NetworkConditions.seeded(1)));
        assertThat(Searches.broken(
                        () -> DeadlockExperiment.scenario(judgedAs, scenario).withNodes(nodes), Searches.SOUND))
                .as("a search finds it too")
                .isIn(outcome.broken());
        return outcome;
    }

    @ParameterizedTest
    @EnumSource
    void noOrderOfEventsBreaksASoundStrategy(DeadlockStrategy strategy) throws IOException {
        Scenario scenario = Scenario.parse(ScenarioTest.shipped("unsafe-request"));
        assertThat(Searches.broken(() -> DeadlockExperiment.scenario(strategy, scenario), Searches.SOUND))
                .isEqualTo(strategy == DeadlockStrategy.OSTRICH ? DeadlockExperiment.NO_MISSED_DEADLOCK : "none");
    }

    private static Outcome ignoring(String type, DeadlockStrategy strategy, String text) {
        return play(strategy, text, context -> new Tampered(strategy.newNode(context), UnaryOperator.identity(), type));
    }

    @ParameterizedTest
    @EnumSource(names = {"CONFIRMING_DETECTOR", "CHANDY_MISRA_HAAS"})
    void aDetectorThatBelievesStaleEdges(DeadlockStrategy judgedAs) throws IOException {
        assertThat(play(judgedAs, ScenarioTest.shipped("false-deadlock"), DeadlockStrategy.CENTRAL_DETECTOR::newNode)
                        .broken())
                .containsExactly(DeadlockExperiment.NO_FALSE_DEADLOCK);
    }

    @Test
    void probesThatAreNotPassedOn() throws IOException {
        Outcome outcome = ignoring("PROBE", DeadlockStrategy.CHANDY_MISRA_HAAS, ScenarioTest.shipped("cycle"));
        assertThat(outcome.broken()).contains(DeadlockExperiment.NO_MISSED_DEADLOCK);
        assertThat(outcome.deadlocked()).isEqualTo(List.of());
    }

    @Test
    void aWoundThatIsIgnored() throws IOException {
        assertThat(ignoring("ABORT", DeadlockStrategy.WOUND_WAIT, ScenarioTest.shipped("cycle"))
                        .broken())
                .contains(DeadlockExperiment.NO_MISSED_DEADLOCK);
    }

    @Test
    void claimsThatAreUnderstatedToTheBanker() throws IOException {
        UnaryOperator<Message> understate = command -> command instanceof DeadlockCommand.Begin begin
                ? new DeadlockCommand.Begin(begin.transaction(), begin.claim().subList(0, 1))
                : command;
        Outcome outcome = play(
                DeadlockStrategy.BANKER,
                ScenarioTest.shipped("unsafe-request"),
                context -> new Tampered(DeadlockStrategy.BANKER.newNode(context), understate, ""));
        assertThat(outcome.broken()).contains(DeadlockExperiment.NO_MISSED_DEADLOCK);
    }

    @Test
    void aLockThatIsNeverFreedMakesALivelockOfWaitDie() {
        Outcome outcome = ignoring(
                "RELEASE", DeadlockStrategy.WAIT_DIE, "nodes 2\nlock A at 1\nat 0 node 1 takes A\nat 5 node 2 takes A");
        assertThat(outcome.run().violations())
                .map(Violation::details)
                .singleElement()
                .asString()
                .startsWith("livelock: node 2");
    }

    @Test
    void aSiteThatForgetsItsHolderGrantsTheLockTwice() {
        Scenario scenario =
                Scenario.parse("nodes 3\nlock A at 3\nat 0 node 1 takes A\nat 10 node 2 takes A\nat 20 node 1 commits");
        NetworkConditions amnesia = NetworkConditions.seeded(1)
                .with(new Fault.Crash(3, 5 * Simulator.T))
                .with(new Fault.Recovery(3, 6 * Simulator.T));
        assertThat(Outcome.of(DeadlockExperiment.scenario(DeadlockStrategy.WOUND_WAIT, scenario), amnesia)
                        .broken())
                .containsExactly(DeadlockExperiment.SAFETY);
        assertThat(Searches.broken(() -> DeadlockExperiment.scenario(DeadlockStrategy.WOUND_WAIT, scenario), amnesia))
                .isIn(DeadlockExperiment.SAFETY, DeadlockExperiment.LIVENESS);
    }
}
