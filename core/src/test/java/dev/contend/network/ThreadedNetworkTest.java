package dev.contend.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.process.Execution;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.protocol.mutex.MutexNode;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Formula;
import dev.contend.simulation.Network;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.UncountedExperiment;
import dev.contend.simulation.Violation;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class ThreadedNetworkTest {
    private static final List<Execution> EXECUTIONS =
            List.of(Execution.VIRTUAL_THREADS, Execution.PLATFORM_THREADS, Execution.FIBERS);

    private static RunSummary onThreads(Experiment experiment) throws InterruptedException {
        return ThreadedNetwork.run(experiment, Execution.VIRTUAL_THREADS, 1, DurationSink.NONE);
    }

    @ParameterizedTest
    @EnumSource
    void everyMutexKeepsItsPromisesAndItsExactCounts(MutexAlgorithm algorithm) throws InterruptedException {
        for (Execution execution : EXECUTIONS) {
            for (MutexLoad load : List.of(new MutexLoad.Low(60), new MutexLoad.High(60))) {
                int nodes = execution.equals(Execution.VIRTUAL_THREADS) ? 9 : 4;
                Experiment experiment =
                        new MutexExperiment(algorithm, nodes, load, load instanceof MutexLoad.High ? 0.1 : 0);
                RunSummary run = ThreadedNetwork.run(experiment, execution, 1, DurationSink.NONE);

                assertThat(run.violations()).isEmpty();
                assertThat(run.ending()).isEqualTo(EndReason.STOPPED);
                assertThat(experiment.completed()).isEqualTo(60);
                if (experiment.formula().filter(Formula::exact).isPresent()) {
                    RunSummary simulated =
                            Simulator.run(new MutexExperiment(algorithm, nodes, load, 1), NetworkConditions.seeded(1));
                    assertThat(run.sent()).isEqualTo(simulated.sent());
                }
            }
        }
    }

    private static Experiment planted(Consumer<Context> onRequest) {
        Function<Context, Node> factory = given -> new MutexNode(given) {
            @Override
            protected void request() {
                onRequest.accept(context);
            }

            @Override
            protected void release() {}

            @Override
            public void receive(int from, Message message) {
                context.send(from, message);
            }

            @Override
            public void timeout() {
                context.setTimer(0);
            }
        };
        return new MutexExperiment(MutexAlgorithm.LAMPORT, factory, 2, new MutexLoad.High(2), 1_000_000);
    }

    @Test
    void aStallEndsAndSaysWhy() throws InterruptedException {
        RunSummary silent = onThreads(planted(_ -> {}));
        assertThat(silent.ending()).isEqualTo(EndReason.SILENT);
        assertThat(silent.violations()).map(Violation::property).containsExactly(MutexExperiment.LIVENESS);

        assertThat(onThreads(planted(context -> context.send(context.id(), Word.PING)))
                        .ending())
                .isEqualTo(EndReason.NO_PROGRESS);
        assertThat(onThreads(planted(context -> context.setTimer(0))).ending()).isEqualTo(EndReason.NO_PROGRESS);
        assertThat(onThreads(planted(context -> context.send(3, Word.PING))).ending())
                .isEqualTo(EndReason.NODE_FAILED);
    }

    @Test
    void anInterruptedRunLeavesNoThread() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Thread caller = Thread.currentThread();
        Experiment held = planted(context -> {
            threads.add(Thread.currentThread());
            context.setTimer(1_000_000);
            if (context.id() == 1) {
                caller.interrupt();
            }
        });
        assertThatThrownBy(() -> ThreadedNetwork.run(held, Execution.PLATFORM_THREADS, 1, DurationSink.NONE))
                .isInstanceOf(InterruptedException.class);
        assertThat(threads).isNotEmpty().noneMatch(Thread::isAlive);
    }

    @Test
    void aSlowNodeChangesNeitherWhoTimesOutNorTheOrder() throws InterruptedException {
        Play play = new Play(
                (context, what) -> {
                    if (what.equals("1 told")) {
                        context.setTimer(3);
                        context.send(2, Word.PING);
                    } else if (what.equals("2 got PING")) {
                        dawdle();
                        context.setTimer(2);
                        context.send(3, Word.PING);
                    } else if (what.equals("3 got PING")) {
                        context.setTimer(1);
                        dawdle();
                        context.cancelTimer();
                    }
                },
                List.of(network -> network.tell(1, Word.PING, 0)));
        onThreads(play);
        assertThat(play.log).containsExactly("1 told", "2 got PING", "3 got PING", "2 timed out", "1 timed out");
    }

    private static void dawdle() {
        try {
            Thread.sleep(20);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void crashesAndRecoveryAreAsInTheSimulator() throws InterruptedException {
        Supplier<Play> plays = () -> new Play(
                (context, what) -> {
                    switch (what) {
                        case "1 told" -> context.watch(3);
                        case "1 suspects 3" -> context.sendOrReturn(3, Word.PING);
                        case "1 got back PING" -> context.send(3, Word.PING);
                        case "2 told" -> context.setTimer(1_000_000);
                        case "3 recovered" -> context.sendOrReturn(1, Word.PING);
                        default -> {}
                    }
                },
                List.of(
                        network -> network.tell(1, Word.PING, 0),
                        network -> {
                            network.crash(3);
                            network.tell(3, Word.PING, 0);
                        },
                        network -> {
                            network.tell(3, Word.PING, network.unit());
                            dawdle();
                            network.recover(3);
                        },
                        network -> network.tell(2, Word.PING, network.unit())));
        Play threaded = plays.get();
        Play simulated = plays.get();
        RunSummary run = onThreads(threaded);
        RunSummary expected = Simulator.run(simulated, NetworkConditions.seeded(1));

        assertThat(threaded.log)
                .containsExactly(
                        "1 told",
                        "3 crashed",
                        "1 suspects 3",
                        "1 got back PING",
                        "3 recovered",
                        "1 got PING",
                        "2 told",
                        "2 crashed")
                .isEqualTo(simulated.log);
        assertThat(run).usingRecursiveComparison().ignoringFields("time").isEqualTo(expected);
    }

    private enum Word implements Message {
        PING
    }

    private record Happened(String what) implements Message {}

    /** Three nodes that log what happens to them, and an act for each time that the network is quiet. */
    private static final class Play extends UncountedExperiment {
        final List<String> log = new ArrayList<>();
        private final BiConsumer<Context, String> reaction;
        private final Iterator<Consumer<Network>> acts;
        private Network network;

        Play(BiConsumer<Context, String> reaction, List<Consumer<Network>> acts) {
            this.reaction = reaction;
            this.acts = acts.iterator();
        }

        @Override
        public int nodes() {
            return 3;
        }

        @Override
        public Node newNode(Context context) {
            return new Node() {
                private void happened(String what) {
                    context.report(new Happened(context.id() + " " + what));
                    reaction.accept(context, context.id() + " " + what);
                }

                @Override
                public void recover() {
                    happened("recovered");
                }

                @Override
                public void command(Message command) {
                    happened("told");
                }

                @Override
                public void receive(int from, Message message) {
                    happened("got " + message);
                }

                @Override
                public void timeout() {
                    happened("timed out");
                }

                @Override
                public void returned(int to, Message message) {
                    happened("got back " + message);
                }

                @Override
                public void suspect(int node) {
                    happened("suspects " + node);
                }
            };
        }

        @Override
        public void begin(Network running) {
            network = running;
        }

        @Override
        public void quiet() {
            if (acts.hasNext()) {
                acts.next().accept(network);
            }
        }

        @Override
        public void reported(int node, Message event) {
            log.add(((Happened) event).what());
            if (log.getLast().equals("2 told")) {
                network.crash(2);
            }
        }

        @Override
        public void crashed(int node) {
            log.add(node + " crashed");
        }

        @Override
        public void end(EndReason ending) {}

        @Override
        public String unit() {
            return "event";
        }

        @Override
        public long completed() {
            return log.size();
        }
    }
}
