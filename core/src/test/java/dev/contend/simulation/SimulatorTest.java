package dev.contend.simulation;

import static dev.contend.simulation.Simulator.T;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class SimulatorTest {
    private static final NetworkConditions STEADY = NetworkConditions.seeded(1).withDelay(new Delay.Constant(T));

    private record Note(int number) implements Message {}

    private final List<String> log = new ArrayList<>();

    /** Two nodes that log all that reaches them. The first does something as it starts. */
    private final class Pair extends UncountedExperiment {
        private final Consumer<Context> opening;
        private Network network;

        Pair(Consumer<Context> opening) {
            this.opening = opening;
        }

        @Override
        public Node newNode(Context context) {
            return new Node() {
                private void note(String what) {
                    log.add(context.id() + " " + what + " at " + network.now());
                }

                @Override
                public void start() {
                    if (context.id() == 1) {
                        opening.accept(context);
                    }
                }

                @Override
                public void recover() {
                    note("recovers");
                }

                @Override
                public void command(Message command) {}

                @Override
                public void receive(int from, Message message) {
                    note("gets " + ((Note) message).number());
                }

                @Override
                public void timeout() {
                    note("times out");
                }

                @Override
                public void returned(int to, Message message) {
                    note("has it back");
                }

                @Override
                public void suspect(int node) {
                    note("suspects " + node);
                }
            };
        }

        @Override
        public int nodes() {
            return 2;
        }

        @Override
        public void begin(Network running) {
            network = running;
        }

        @Override
        public void reported(int node, Message event) {}

        @Override
        public void end(EndReason ending) {}
    }

    private RunSummary run(NetworkConditions conditions, Consumer<Context> opening) {
        log.clear();
        return Simulator.run(new Pair(opening), conditions);
    }

    private List<Integer> burst(NetworkConditions conditions) {
        run(conditions, context -> IntStream.range(0, 1_000).forEach(i -> context.send(2, new Note(i))));
        return log.stream().map(line -> Integer.valueOf(line.split(" ", -1)[2])).toList();
    }

    @Test
    void linksKeepTheOrderUnlessToldOtherwiseAndLoseTheirShare() {
        assertThat(burst(NetworkConditions.seeded(1))).hasSize(1_000).isSorted();
        assertThat(burst(STEADY.withLink(1, 2, new Delay.Exponential(T))))
                .hasSize(1_000)
                .isSorted();
        assertThat(burst(NetworkConditions.seeded(1).reordering()))
                .hasSize(1_000)
                .isNotEqualTo(burst(STEADY));
        assertThat(burst(STEADY.withLoss(0.25))).hasSizeBetween(700, 800);
    }

    @Test
    void aSendToOneselfIsFreeAndOneToTheDeadIsSentButNotDelivered() {
        RunSummary run = run(STEADY.with(new Fault.Crash(2, Fault.FROM_THE_START)), context -> {
            context.send(1, new Note(1));
            context.send(2, new Note(2));
            context.sendOrReturn(2, new Note(3));
        });
        assertThat(log).containsExactly("1 gets 1 at 0", "1 has it back at 2001");
        assertThat(run.sent()).isEqualTo(Map.of("NOTE", 2L));
        assertThat(List.of(run.delivered(), run.notices())).containsExactly(0L, 1L);
    }

    @Test
    void aTimerOutlastsItsHopsAndOnlyTheLastSettingCounts() {
        RunSummary run = run(STEADY.withLink(2, 1, new Delay.Constant(2 * T)), context -> {
            context.setTimer(9);
            context.setTimer(3);
        });
        assertThat(log).containsExactly("1 times out at 6001");
        assertThat(run.time()).isEqualTo(6001);
    }

    @Test
    void aNodeComesBackWithoutItsTimerAndAWatcherHearsOfTheCrash() {
        run(STEADY.with(new Fault.Crash(1, T)).with(new Fault.Recovery(1, 2 * T)), context -> context.setTimer(5));
        assertThat(log).containsExactly("1 recovers at 2000");
        run(STEADY.with(new Fault.Crash(2, 5 * T)), context -> context.watch(2));
        assertThat(log).containsExactly("1 suspects 2 at 7001");
    }

    @Test
    void aPartitionDropsWhatWouldArriveDuringIt() {
        run(STEADY.with(new Fault.Partition(Set.of(1), T / 2, Fault.NEVER)), context -> context.send(2, new Note(1)));
        assertThat(log).isEmpty();
        run(STEADY.with(new Fault.Partition(Set.of(1), 0, T)), context -> context.send(2, new Note(1)));
        assertThat(log).containsExactly("2 gets 1 at 1000");
    }

    @Test
    void aNodeThatDoesNotExistIsRefused() {
        assertThatThrownBy(() -> run(STEADY.with(new Fault.Crash(3, 0)), _ -> {}))
                .hasMessage("There is no node 3: the ids are 1 to 2");
    }

    @ParameterizedTest
    @EnumSource
    void theSameSeedGivesTheSameRun(MutexAlgorithm algorithm) {
        assertThat(history(algorithm, 5)).isEqualTo(history(algorithm, 5)).isNotEqualTo(history(algorithm, 6));
    }

    private static String history(MutexAlgorithm algorithm, long seed) {
        StringBuilder text = new StringBuilder();
        Observer recorder = new Observer() {
            @Override
            public void message(int from, int to, Message message, long sent, long due, Fate fate) {
                text.append(List.of(from, to, message, sent, due, fate));
            }
        };
        Experiment experiment = new MutexExperiment(algorithm, 6, new MutexLoad.High(30), 1);
        RunSummary run =
                Simulator.run(experiment, NetworkConditions.seeded(seed).withLoss(0.002), DurationSink.NONE, recorder);
        return text.append(run).toString();
    }
}
