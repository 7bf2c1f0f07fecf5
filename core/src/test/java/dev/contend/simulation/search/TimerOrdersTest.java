package dev.contend.simulation.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.simulation.Delay;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Network;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.UncountedExperiment;
import dev.contend.testing.Searches;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search against the simulator, on random protocols whose outcome is the order in which each node saw its events. */
@Timeout(100)
class TimerOrdersTest {
    private static final int NODES = 2;

    private record Ping(int left) implements Message {}

    private record Seen(String events) implements Message {}

    /** What it does is drawn from the protocol's seed and what it has seen. */
    private static final class Chatter implements Node {
        private final Context context;
        private final int seed;
        private String events = "";

        Chatter(Context context, int seed) {
            this.context = context;
            this.seed = seed;
        }

        private void act(String event, int left) {
            events += event;
            context.report(new Seen(events));
            var random = new SplittableRandom(Objects.hash(seed, context.id(), events));
            if (left > 0 && random.nextInt(4) > 0) {
                context.send(random.nextInt(5) == 0 ? context.id() : 3 - context.id(), new Ping(left - 1));
            }
            if (events.length() < 3 && random.nextInt(3) > 0) {
                context.setTimer(random.nextInt(3));
            }
        }

        @Override
        public void command(Message command) {
            act("s", 2);
        }

        @Override
        public void receive(int from, Message message) {
            act("" + ((Ping) message).left(), ((Ping) message).left());
        }

        @Override
        public void timeout() {
            act("t", 1);
        }
    }

    private static final class Outcomes extends UncountedExperiment {
        private final int seed;
        private final String[] seen = new String[NODES + 1];
        private final transient Set<String> all;

        Outcomes(int seed, Set<String> all) {
            this.seed = seed;
            this.all = all;
        }

        @Override
        public int nodes() {
            return NODES;
        }

        @Override
        public Node newNode(Context context) {
            return new Chatter(context, seed);
        }

        @Override
        public void begin(Network network) {
            IntStream.rangeClosed(1, NODES).forEach(node -> network.tell(node, new Ping(0), 0));
        }

        @Override
        public void reported(int node, Message event) {
            seen[node] = ((Seen) event).events();
        }

        @Override
        public void end(EndReason ending) {
            all.add(Arrays.toString(seen));
        }
    }

    @Test
    void theSearchReachesEveryOutcomeThatASeedDoes() {
        int outcomes = 0;
        for (int protocol = 0; protocol < 150; protocol++) {
            int seed = protocol;
            Set<String> searched = new HashSet<>();
            Set<String> simulated = new HashSet<>();
            // So many ticks that no message arrives at the very one of a timer.
            NetworkConditions conditions = Searches.SOUND.withDelay(new Delay.Uniform(1, 100_000 * Simulator.T));
            assertThat(ExhaustiveSearch.of(() -> new Outcomes(seed, searched), conditions)
                            .run()
                            .passed())
                    .isTrue();
            for (int run = 0; run < 200; run++) {
                Simulator.run(new Outcomes(seed, simulated), conditions.withSeed(run));
            }
            assertThat(searched).as("protocol %d", seed).containsAll(simulated);
            outcomes += simulated.size();
        }
        assertThat(outcomes).as("the protocols have races").isGreaterThan(200);
    }

    /** Sets its timer to each of its hops in turn, and reports the last time that it runs out. */
    private static final class Sleeper implements Node {
        private final Context context;
        private final Queue<Integer> naps;

        Sleeper(Context context, List<Integer> naps) {
            this.context = context;
            this.naps = new ArrayDeque<>(naps);
        }

        @Override
        public void start() {
            timeout();
        }

        @Override
        public void timeout() {
            if (naps.isEmpty()) {
                context.report(new Seen(""));
            } else {
                context.setTimer(naps.remove());
            }
        }

        @Override
        public void command(Message command) {}

        @Override
        public void receive(int from, Message message) {}
    }

    /** Node 1 takes a lease and tells node 2, which takes one of the same length. */
    private record Lessee(Context context) implements Node {
        @Override
        public void start() {
            if (context.id() == 1) {
                context.setTimer(2);
                context.send(2, new Ping(0));
            }
        }

        @Override
        public void receive(int from, Message message) {
            context.setTimer(2);
        }

        @Override
        public void timeout() {
            context.report(new Seen(""));
        }

        @Override
        public void command(Message command) {}
    }

    private static final class ReportOrders extends UncountedExperiment {
        private final transient Function<Context, Node> maker;
        private final transient Set<String> all;
        private String order = "";

        ReportOrders(Function<Context, Node> maker, Set<String> all) {
            this.maker = maker;
            this.all = all;
        }

        @Override
        public int nodes() {
            return NODES;
        }

        @Override
        public Node newNode(Context context) {
            return maker.apply(context);
        }

        @Override
        public void begin(Network network) {}

        @Override
        public void reported(int node, Message event) {
            order += node;
        }

        @Override
        public void end(EndReason ending) {
            all.add(order);
        }
    }

    private static Set<String> ordersOf(Function<Context, Node> maker) {
        Set<String> orders = new HashSet<>();
        assertThat(ExhaustiveSearch.of(() -> new ReportOrders(maker, orders), Searches.SOUND)
                        .run()
                        .passed())
                .isTrue();
        return orders;
    }

    @ParameterizedTest
    @CsvSource({"0,0,12 21", "2,2,12 21", "1 2,2 1,12 21", "1 1 3,2 1 1 1,12 21", "1 1,3,12", "2,0 1,21"})
    void timersRunOutInAnyOrderOnlyAtOneInstant(String first, String second, String orders) {
        assertThat(ordersOf(context -> new Sleeper(
                        context,
                        Stream.of((context.id() == 1 ? first : second).split(" "))
                                .map(Integer::valueOf)
                                .toList())))
                .containsExactlyInAnyOrder(orders.split(" "));
    }

    @Test
    void aTimerThatAMessageCausesRunsOutAfterTheSenders() {
        assertThat(ordersOf(Lessee::new)).containsExactly("12");
    }
}
