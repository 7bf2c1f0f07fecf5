package dev.contend.protocol.mutex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.contend.process.State;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.simulation.Delay;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Observer;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.Violation;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import dev.contend.testing.Schedules;
import dev.contend.testing.Searches;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The coordinator's policy, and its replacement. */
@Timeout(100)
class CentralMutexTest {
    private static final int SCHEDULES = Integer.getInteger("schedules", 3_000);
    private static final long T = Simulator.T;
    private static final NetworkConditions STEADY = NetworkConditions.seeded(1).withDelay(new Delay.Constant(T));

    /** Node 1 is inside from 2 to 102, and the others ask meanwhile. */
    private static final MutexLoad QUEUE = new MutexLoad.Script(List.of(
            new MutexLoad.Request(1, 0),
            new MutexLoad.Request(3, 1),
            new MutexLoad.Request(2, 2),
            new MutexLoad.Request(4, 3)));

    private static MutexExperiment central(
            Function<Context, MutexNode> factory, int nodes, MutexLoad load, double hold) {
        return new MutexExperiment(MutexAlgorithm.CENTRAL, factory, nodes, load, hold);
    }

    private static List<Integer> entries(Function<Context, MutexNode> factory, NetworkConditions conditions) {
        List<Integer> entered = new ArrayList<>();
        RunSummary run = Simulator.run(central(factory, 5, QUEUE, 100), conditions, DurationSink.NONE, new Observer() {
            @Override
            public void reported(int node, Message event, long time) {
                if (event == MutexNode.Event.ENTERED) {
                    entered.add(node);
                }
            }
        });
        assertThat(run.violations()).isEmpty();
        return entered;
    }

    @Test
    void grantsInTheOrderOfItsPolicy() {
        assertThat(entries(MutexAlgorithm.CENTRAL::newNode, STEADY)).containsExactly(1, 3, 2, 4);
        assertThat(entries(CentralMutex.electing(ElectionAlgorithm.BULLY), STEADY))
                .containsExactly(1, 3, 2, 4);
        assertThat(entries(CentralMutex.granting(PriorityQueue::new), STEADY)).containsExactly(1, 2, 3, 4);
    }

    @ParameterizedTest
    @EnumSource(names = {"BULLY", "RING_ELECTION"})
    void theNewCoordinatorLearnsWhoHoldsAndWhoWaits(ElectionAlgorithm election) {
        Function<Context, MutexNode> highestFirst =
                CentralMutex.electing(election, () -> new PriorityQueue<>(Comparator.reverseOrder()));
        assertThat(entries(highestFirst, STEADY.with(new Fault.Crash(5, 10 * T))))
                .containsExactly(1, 4, 3, 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"BULLY", "RING_ELECTION"})
    void costsThreeMessagesAnEntryWhileNobodyDies(ElectionAlgorithm election) {
        RunSummary run = Simulator.run(
                central(CentralMutex.electing(election), 5, new MutexLoad.High(20), 1), NetworkConditions.seeded(1));
        assertThat(run.sent()).isEqualTo(Map.of("REQUEST", 20L, "GRANT", 20L, "RELEASE", 20L));
    }

    /** Noticing takes 2, and the inquiry with the grant 3. Bully waits 2; the ring takes 6 for a lap and 3 to node 4. */
    @ParameterizedTest
    @CsvSource({"BULLY, 7", "RING_ELECTION, 14"})
    void measuresTheTimeWithoutService(ElectionAlgorithm election, long units) {
        MutexExperiment experiment = central(
                CentralMutex.electing(election), 5, new MutexLoad.Script(List.of(new MutexLoad.Request(1, 10))), 1);
        Simulator.run(experiment, STEADY.with(new Fault.Crash(5, 10 * T)));
        assertThat(experiment.longestWithoutService() / T).isEqualTo(units);
    }

    @ParameterizedTest
    @EnumSource(names = {"BULLY", "RING_ELECTION"})
    void everyEntryIsMadeWheneverTheCoordinatorDies(ElectionAlgorithm election) {
        for (long seed = 0; seed < 1_000; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int nodes = random.nextInt(2, 10);
            MutexExperiment experiment = central(CentralMutex.electing(election), nodes, new MutexLoad.High(20), 2);
            RunSummary run = Simulator.run(
                    experiment,
                    Schedules.bounded(random, nodes).with(new Fault.Crash(nodes, random.nextLong(-1, 30 * T))));
            assertThat(run.violations()).as("seed %d", seed).isEmpty();
            assertThat(experiment.findings()).containsEntry("entries", 20L).containsEntry("leader", nodes - 1);
        }
    }

    private static List<Violation> schedule(Function<Context, MutexNode> factory, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = random.nextInt(2, 8);
        MutexLoad load = random.nextInt(4) == 0 ? new MutexLoad.Low(10) : new MutexLoad.High(30);
        NetworkConditions conditions = Schedules.withCrashes(Schedules.bounded(random, nodes), random, nodes);
        return Simulator.run(central(factory, nodes, load, random.nextInt(8)), conditions)
                .violations();
    }

    @ParameterizedTest
    @EnumSource(names = {"BULLY", "RING_ELECTION"})
    void anyNodesMayCrashAndRecover(ElectionAlgorithm election) {
        for (long seed = 0; seed < SCHEDULES; seed++) {
            assertThat(schedule(CentralMutex.electing(election), seed))
                    .as("seed %d", seed)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"RING_ELECTION, 294", "BULLY, 9100", "BULLY, 36704", "BULLY, 66784"})
    void anInquiryMayReachANodeThatHasJustRecovered(ElectionAlgorithm election, long seed) {
        assertThat(schedule(CentralMutex.electing(election), seed)).isEmpty();
    }

    private static String searched(Function<Context, MutexNode> factory, NetworkConditions conditions) {
        return Searches.broken(Searches.requests(MutexAlgorithm.CENTRAL, factory, 3, 1, 2), conditions);
    }

    @ParameterizedTest
    @EnumSource(names = {"BULLY", "RING_ELECTION"})
    void noMomentOfTheCoordinatorsCrashBreaksIt(ElectionAlgorithm election) {
        assertThat(searched(CentralMutex.electing(election), Searches.crashing(3)))
                .isEqualTo("none");
    }

    @Test
    void catchesACoordinatorThatOverlooksTheHolder() {
        Function<Context, MutexNode> planted =
                context -> new ElectingCentral(context, ElectionAlgorithm.BULLY::newNode, ArrayDeque::new) {
                    @Override
                    public void receive(int from, Message message) {
                        super.receive(
                                from,
                                message instanceof State state && state.phase() == Phase.INSIDE
                                        ? new State(state.term(), Phase.OUTSIDE)
                                        : message);
                    }
                };
        RunSummary run = Simulator.run(central(planted, 5, QUEUE, 100), STEADY.with(new Fault.Crash(5, 10 * T)));
        assertThat(run.violations()).map(Violation::property).contains(MutexExperiment.SAFETY);
        assertThat(searched(planted, Searches.crashing(3))).isEqualTo(MutexExperiment.SAFETY);
    }

    @Test
    void aPartitionLetsTwoIn() {
        RunSummary run = Simulator.run(
                central(CentralMutex.electing(ElectionAlgorithm.BULLY), 5, QUEUE, 100),
                STEADY.with(new Fault.Partition(Set.of(2, 3), 10 * T, Fault.NEVER)));
        assertThat(run.violations()).map(Violation::property).contains(MutexExperiment.SAFETY);
        assertThat(searched(
                        CentralMutex.electing(ElectionAlgorithm.BULLY),
                        Searches.SOUND.with(new Fault.Partition(Set.of(1), 1, Fault.NEVER))))
                .isEqualTo(MutexExperiment.SAFETY);
    }

    @Test
    void withoutAnElectionTheCoordinatorsCrashStallsTheRun() {
        RunSummary run = Simulator.run(
                central(MutexAlgorithm.CENTRAL::newNode, 5, QUEUE, 100), STEADY.with(new Fault.Crash(5, 10 * T)));
        assertThat(run.violations()).map(Violation::property).containsExactly(MutexExperiment.LIVENESS);
        assertThat(searched(MutexAlgorithm.CENTRAL::newNode, Searches.crashing(3)))
                .isEqualTo(MutexExperiment.LIVENESS);
    }

    @Test
    void refusesAnElectionThatCannotSurviveACrash() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CentralMutex.electing(ElectionAlgorithm.CHANG_ROBERTS))
                .withMessageContaining("use bully or ring-election");
    }
}
