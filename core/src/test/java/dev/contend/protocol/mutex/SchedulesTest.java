package dev.contend.protocol.mutex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.simulation.Delay;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.Violation;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import dev.contend.testing.Searches;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded schedules: within its assumptions no algorithm fails, and outside them or with a planted bug the checker sees it. */
@Timeout(100)
class SchedulesTest {
    private static final int SCHEDULES = 3_000;
    private static final List<Delay> DELAYS = List.of(
            Delay.USUAL,
            new Delay.Constant(Simulator.T),
            new Delay.Uniform(0, 10 * Simulator.T),
            new Delay.Exponential(Simulator.T));

    private static List<Violation> schedule(
            MutexAlgorithm algorithm,
            Function<Context, ? extends Node> factory,
            long seed,
            Function<NetworkConditions, NetworkConditions> harm) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = random.nextInt(2, 14);
        MutexLoad load = switch (random.nextInt(5)) {
            case 0 -> new MutexLoad.Low(8);
            case 1, 2 -> new MutexLoad.High(3L * nodes);
            default ->
                new MutexLoad.Script(Stream.generate(
                                () -> new MutexLoad.Request(random.nextInt(nodes) + 1, random.nextInt(40) / 2.0))
                        .limit(2L * nodes)
                        .toList());
        };
        NetworkConditions conditions =
                NetworkConditions.seeded(seed).withDelay(DELAYS.get(random.nextInt(DELAYS.size())));
        if (!algorithm.assumptions().contains(Assumption.FIFO_LINKS) && random.nextBoolean()) {
            conditions = conditions.reordering();
        }
        MutexExperiment experiment = new MutexExperiment(algorithm, factory, nodes, load, random.nextInt(4));
        RunSummary run = Simulator.run(experiment, harm.apply(conditions));
        assertThat(!run.violations().isEmpty() || experiment.completed() == load.entries())
                .as("seed %d does all its entries", seed)
                .isTrue();
        return run.violations();
    }

    private static Stream<String> broken(
            MutexAlgorithm algorithm,
            Function<Context, ? extends Node> factory,
            Function<NetworkConditions, NetworkConditions> harm) {
        return LongStream.range(0, 300)
                .mapToObj(seed -> schedule(algorithm, factory, seed, harm))
                .flatMap(violations -> violations.stream().limit(1))
                .map(Violation::property);
    }

    @ParameterizedTest
    @EnumSource
    void nothingBreaksWithinTheAssumptions(MutexAlgorithm algorithm) {
        for (long seed = 0; seed < SCHEDULES; seed++) {
            assertThat(schedule(algorithm, algorithm::newNode, seed, same -> same))
                    .as("seed %d", seed)
                    .isEmpty();
        }
    }

    private static String searched(
            MutexAlgorithm algorithm, Function<Context, ? extends Node> factory, NetworkConditions conditions) {
        return Searches.broken(Searches.requests(algorithm, factory, 3, 1, 2, 3), conditions);
    }

    @ParameterizedTest
    @EnumSource
    void noOrderOfEventsBreaksItWithinTheAssumptions(MutexAlgorithm algorithm) {
        NetworkConditions allowed =
                algorithm.assumptions().contains(Assumption.FIFO_LINKS) ? Searches.SOUND : Searches.SOUND.reordering();
        assertThat(searched(algorithm, algorithm::newNode, allowed)).isEqualTo("none");
        assertThat(Searches.broken(Searches.requests(algorithm, algorithm::newNode, 2, 1, 1, 2, 2), allowed))
                .isEqualTo("none");
    }

    @ParameterizedTest
    @EnumSource
    void aSearchFindsTheStallAfterALossOrACrash(MutexAlgorithm algorithm) {
        assertThat(searched(algorithm, algorithm::newNode, Searches.SOUND.withLoss(0.01)))
                .isEqualTo(MutexExperiment.LIVENESS);
        assertThat(searched(algorithm, algorithm::newNode, Searches.crashing(1)))
                .isEqualTo(MutexExperiment.LIVENESS);
    }

    @Test
    void lamportLetsTwoInOnLinksThatReorder() {
        assertThat(broken(MutexAlgorithm.LAMPORT, Lamport::new, NetworkConditions::reordering))
                .contains(MutexExperiment.SAFETY);
        assertThat(searched(MutexAlgorithm.LAMPORT, Lamport::new, Searches.SOUND.reordering()))
                .isEqualTo(MutexExperiment.SAFETY);
    }

    @ParameterizedTest
    @EnumSource(names = {"TOKEN_RING", "SUZUKI_KASAMI", "RAYMOND", "NAIMI_TREHEL"})
    void aLostTokenStallsTheRun(MutexAlgorithm algorithm) {
        assertThat(broken(algorithm, algorithm::newNode, conditions -> conditions.withLoss(0.05)))
                .containsOnly(MutexExperiment.LIVENESS);
    }

    @Test
    void catchesRicartAgrawalaWithoutItsTieBreak() {
        Function<Context, Node> planted = context -> new RicartAgrawala(context) {
            @Override
            boolean hasPriority(LamportTimestamp own, LamportTimestamp other) {
                return own.time() < other.time();
            }
        };
        assertThat(broken(MutexAlgorithm.RICART_AGRAWALA, planted, same -> same))
                .containsOnly(MutexExperiment.SAFETY);
        assertThat(searched(MutexAlgorithm.RICART_AGRAWALA, planted, Searches.SOUND))
                .isEqualTo(MutexExperiment.SAFETY);
    }

    @Test
    void catchesMaekawaWithoutYield() {
        Function<Context, Node> planted = context -> new Maekawa(context) {
            @Override
            void yieldIfFailed() {}
        };
        assertThat(broken(MutexAlgorithm.MAEKAWA, planted, same -> same)).containsOnly(MutexExperiment.LIVENESS);
        assertThat(searched(MutexAlgorithm.MAEKAWA, planted, Searches.SOUND)).isEqualTo(MutexExperiment.LIVENESS);
    }

    @Test
    void catchesATokenThatGoesRoundAndLetsNobodyIn() {
        Function<Context, Node> planted = context -> new MutexNode(context) {
            @Override
            protected void request() {
                receive(0, TokenRing.Signal.TOKEN);
            }

            @Override
            protected void release() {}

            @Override
            public void receive(int from, Message token) {
                context.send(3 - context.id(), token);
            }
        };
        RunSummary run = Simulator.run(
                new MutexExperiment(MutexAlgorithm.TOKEN_RING, planted, 2, new MutexLoad.Low(1), 1),
                NetworkConditions.seeded(1));
        assertThat(run.ending()).isEqualTo(EndReason.NO_PROGRESS);
        assertThat(run.violations()).singleElement().asString().contains("still waiting", "kept going round");
        assertThat(Searches.broken(Searches.requests(MutexAlgorithm.TOKEN_RING, planted, 2, 1), Searches.SOUND))
                .isEqualTo(MutexExperiment.LIVENESS);
    }
}
