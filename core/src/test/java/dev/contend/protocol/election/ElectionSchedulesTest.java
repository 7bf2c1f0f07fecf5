package dev.contend.protocol.election;

import static dev.contend.protocol.election.ElectionAlgorithm.BULLY;
import static dev.contend.protocol.election.ElectionAlgorithm.CHANG_ROBERTS;
import static dev.contend.protocol.election.ElectionAlgorithm.RING_ELECTION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.election.RingElection.IdList;
import dev.contend.simulation.Delay;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Fault;
import dev.contend.simulation.Network;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.Violation;
import dev.contend.simulation.election.ElectionExperiment;
import dev.contend.testing.Schedules;
import dev.contend.testing.Searches;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Within its assumptions no election fails, and outside them or with a planted bug the checker sees it. */
@Timeout(100)
class ElectionSchedulesTest {
    private static final int SCHEDULES = Integer.getInteger("schedules", 5_000);
    private static final long T = Simulator.T;
    private static final NetworkConditions STEADY = NetworkConditions.seeded(1).withDelay(new Delay.Constant(T));

    private static List<Violation> schedule(ElectionAlgorithm algorithm, Function<Context, Node> factory, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = random.nextInt(2, random.nextBoolean() ? 6 : 14);
        List<Integer> starters =
                random.ints(random.nextInt(nodes) + 1, 1, nodes + 1).boxed().toList();
        NetworkConditions conditions = algorithm.toleratesCrashes()
                ? Schedules.withCrashes(Schedules.bounded(random, nodes), random, nodes)
                : NetworkConditions.seeded(seed).withDelay(new Delay.Exponential(T));
        assertThat(Collections.disjoint(conditions.broken(), algorithm.assumptions()))
                .isTrue();
        return Simulator.run(ElectionExperiment.once(algorithm, factory, nodes, starters), conditions)
                .violations();
    }

    private static Stream<String> broken(ElectionAlgorithm algorithm, Function<Context, Node> planted) {
        return LongStream.range(0, 5_000)
                .boxed()
                .flatMap(seed -> schedule(algorithm, planted, seed).stream())
                .map(Violation::property)
                .limit(1);
    }

    @ParameterizedTest
    @EnumSource
    void nothingBreaksWithinTheAssumptions(ElectionAlgorithm algorithm) {
        for (long seed = 0; seed < SCHEDULES; seed++) {
            assertThat(schedule(algorithm, algorithm::newNode, seed))
                    .as("seed %d", seed)
                    .isEmpty();
        }
    }

    private static String searched(
            ElectionAlgorithm algorithm,
            Function<Context, Node> factory,
            NetworkConditions conditions,
            Integer... starters) {
        return Searches.broken(() -> ElectionExperiment.once(algorithm, factory, 3, List.of(starters)), conditions);
    }

    @ParameterizedTest
    @EnumSource
    void noOrderOfEventsBreaksItWithinTheAssumptions(ElectionAlgorithm algorithm) {
        assertThat(searched(algorithm, algorithm::newNode, Searches.SOUND, 1, 2, 3))
                .isEqualTo("none");
        for (int node = 1; node <= 3 && algorithm.toleratesCrashes(); node++) {
            assertThat(searched(
                            algorithm,
                            algorithm::newNode,
                            Searches.recovering(node).reordering(),
                            1))
                    .isEqualTo("none");
        }
    }

    @Test
    void aSearchFindsWhatBreaksOutsideTheAssumptions() {
        NetworkConditions cut = Searches.SOUND.with(new Fault.Partition(Set.of(3), 1, Fault.NEVER));
        assertThat(searched(BULLY, BULLY::newNode, cut, 1)).isEqualTo(ElectionExperiment.SAFETY);
        assertThat(searched(RING_ELECTION, RING_ELECTION::newNode, cut, 1)).isEqualTo(ElectionExperiment.SAFETY);
        assertThat(searched(BULLY, BULLY::newNode, Searches.SOUND.withDelay(new Delay.Exponential(T)), 2))
                .isEqualTo(ElectionExperiment.SAFETY);
        assertThat(searched(BULLY, BULLY::newNode, Searches.SOUND.withLoss(0.1), 1))
                .isNotEqualTo("none");
        assertThat(searched(CHANG_ROBERTS, CHANG_ROBERTS::newNode, Searches.crashing(3), 1))
                .isEqualTo(ElectionExperiment.LIVENESS);
    }

    @Test
    void aSearchFindsATimerThatIsOneHopTooShort() {
        Function<Context, Node> planted = context -> new Bully(context) {
            @Override
            protected void elect() {
                super.elect();
                context.setTimer(context.id() == context.nodes() ? 2 : 1);
            }

            @Override
            public void timeout() {
                if (context.id() < context.nodes()) {
                    throw new IllegalStateException("early");
                }
                super.timeout();
            }
        };
        assertThat(searched(BULLY, planted, Searches.SOUND, 1)).isEqualTo(Network.HANDLING);
    }

    private static RunSummary elects(
            int winner, ElectionAlgorithm algorithm, int nodes, int starter, NetworkConditions conditions) {
        ElectionExperiment experiment = ElectionExperiment.once(algorithm, nodes, List.of(starter));
        RunSummary run = Simulator.run(experiment, conditions);
        assertThat(run.violations()).isEmpty();
        assertThat(experiment.findings()).containsEntry("leader", winner).doesNotContainKey("leaders");
        return run;
    }

    @Test
    void theRingFinishesTheElectionOfAStarterThatDies() {
        RunSummary run = elects(6, RING_ELECTION, 6, 2, STEADY.with(new Fault.Crash(2, T)));
        assertThat(run.sent()).containsEntry("ELECTION", 6L);
    }

    @Test
    void theRingElectsAgainIfTheWinnerDiesBeforeTheAnnouncement() {
        RunSummary run = elects(5, RING_ELECTION, 6, 1, STEADY.with(new Fault.Crash(6, 5 * T + 1)));
        assertThat(run.sent().get("ELECTION")).isGreaterThan(6);
    }

    @Test
    void theRingElectsAgainIfTheMessageDiesWithItsSender() {
        elects(6, RING_ELECTION, 6, 1, STEADY.with(new Fault.Crash(4, 0)).with(new Fault.Crash(3, 2 * T + 1)));
    }

    @Test
    void aLeadersDeathCostsTheRingOneElectionAndNotOneForEachNode() {
        RunSummary run =
                elects(999, RING_ELECTION, 1000, 1, NetworkConditions.seeded(1).with(new Fault.Crash(1000, 5000 * T)));
        assertThat(run.messages()).isEqualTo(2 * 2 * 1000);
    }

    @Test
    void bullyStartsAgainIfTheNodeThatAnsweredDies() {
        elects(2, BULLY, 3, 1, STEADY.with(new Fault.Crash(3, 2 * T)));
    }

    @Test
    void anotherNodeStartsIfNoLiveOneHeardOfTheElection() {
        elects(2, BULLY, 3, 3, STEADY.with(new Fault.Crash(3, T)));
    }

    @ParameterizedTest
    @EnumSource(names = {"BULLY", "RING_ELECTION"})
    void theHighestNodeTakesOverWhenItRecovers(ElectionAlgorithm algorithm) {
        elects(
                8,
                algorithm,
                8,
                1,
                STEADY.with(new Fault.Crash(8, Fault.FROM_THE_START)).with(new Fault.Recovery(8, 50 * T)));
    }

    @ParameterizedTest
    @EnumSource(names = {"BULLY", "RING_ELECTION"})
    void aPartitionYieldsTwoLeaders(ElectionAlgorithm algorithm) {
        ElectionExperiment experiment = ElectionExperiment.once(algorithm, 6, List.of(1));
        RunSummary run =
                Simulator.run(experiment, STEADY.with(new Fault.Partition(Set.of(1, 2, 3), 20 * T, Fault.NEVER)));
        assertThat(experiment.findings()).containsEntry("leaders", List.of(3, 6));
        assertThat(run.violations())
                .singleElement()
                .asString()
                .contains(ElectionExperiment.SAFETY, "2 leaders: nodes 3, 6");
    }

    @Test
    void changRobertsStallsAtADeadNodeAndTheRunSaysWhy() {
        RunSummary run = Simulator.run(
                ElectionExperiment.once(CHANG_ROBERTS, 4, List.of(1)), STEADY.with(new Fault.Crash(3, 0)));
        assertThat(run.violations())
                .singleElement()
                .asString()
                .contains(ElectionExperiment.LIVENESS, "no leader at nodes 1, 2, 4", "no message was in flight");
    }

    @Test
    void aRingThatLosesEveryMessageIsGivenUp() {
        RunSummary run = Simulator.run(ElectionExperiment.once(RING_ELECTION, 4, List.of(1)), STEADY.withLoss(1));
        assertThat(run.ending()).isEqualTo(EndReason.NO_PROGRESS);
        assertThat(run.violations()).map(Violation::property).containsExactly(ElectionExperiment.LIVENESS);
    }

    @Test
    void catchesElectionsWithoutEnd() {
        Function<Context, Node> planted = context -> new Bully(context) {
            @Override
            public void timeout() {
                accept(context.id());
                elect();
            }
        };
        RunSummary run = Simulator.run(ElectionExperiment.once(BULLY, planted, 3, List.of(1)), STEADY);
        assertThat(run.violations()).asString().contains("one election followed another");
        assertThat(searched(BULLY, planted, Searches.SOUND, 1)).isNotEqualTo("none");
    }

    @Test
    void catchesABullyThatIgnoresOk() {
        Function<Context, Node> planted = context -> new Bully(context) {
            @Override
            public void receive(int from, Message message) {
                if (message == Signal.COORDINATOR) {
                    accept(from);
                } else if (message != Signal.OK) {
                    super.receive(from, message);
                }
            }
        };
        assertThat(broken(BULLY, planted)).containsExactly(ElectionExperiment.SAFETY);
        assertThat(searched(BULLY, planted, Searches.SOUND, 1)).isEqualTo(ElectionExperiment.SAFETY);
    }

    @Test
    void catchesARingThatOverlooksItsLeadersDeath() {
        Function<Context, Node> planted = context -> new RingElection(context) {
            @Override
            public void suspect(int node) {}
        };
        assertThat(broken(RING_ELECTION, planted)).containsExactly(ElectionExperiment.SAFETY);
        assertThat(searched(RING_ELECTION, planted, Searches.crashing(3), 1)).isEqualTo(ElectionExperiment.SAFETY);
    }

    @Test
    void listsOfIdsStayAsTheyWereWhenExtendedTwice() {
        List<Integer> stem = IdList.append(List.of(3), 4);
        List<Integer> one = IdList.append(stem, 5);
        List<Integer> other = IdList.append(stem, 6);
        assertThat(List.of(stem, one, other, IdList.append(one, 1)))
                .containsExactly(List.of(3, 4), List.of(3, 4, 5), List.of(3, 4, 6), List.of(3, 4, 5, 1));
    }
}
