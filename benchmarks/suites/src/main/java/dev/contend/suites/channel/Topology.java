package dev.contend.suites.channel;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The workloads of the suite {@code channel}: how so many workers are joined by channels. */
enum Topology {
    ONE_TO_ONE("oneToOne"),
    MANY_TO_ONE("manyToOne"),
    ONE_TO_MANY("oneToMany"),
    MANY_TO_MANY("manyToMany"),
    PING_PONG("pingPong"),
    CHAIN("chain"),
    PAIRS("pairs");

    private final String method;

    Topology(String method) {
        this.method = method;
    }

    static Topology ofBenchmark(String benchmark) {
        return Arrays.stream(values())
                .filter(shape -> shape.benchmark().equals(benchmark))
                .findFirst()
                .orElseThrow();
    }

    String benchmark() {
        return ChannelBenchmark.class.getName() + "." + method;
    }

    String method() {
        return method;
    }

    boolean sharesEnds() {
        return this == MANY_TO_ONE || this == ONE_TO_MANY || this == MANY_TO_MANY;
    }

    <C> void wire(int workers, Traffic traffic, ChannelNetwork<C> network) {
        switch (this) {
            case ONE_TO_ONE -> share(1, 1, traffic, network);
            case MANY_TO_ONE -> share(workers - 1, 1, traffic, network);
            case ONE_TO_MANY -> share(1, workers - 1, traffic, network);
            case MANY_TO_MANY -> share(workers - workers / 2, workers / 2, traffic, network);
            case PING_PONG -> pingPong(traffic, network);
            case CHAIN -> chain(workers - 2, traffic, network);
            case PAIRS -> IntStream.range(0, workers / 2).forEach(_ -> share(1, 1, traffic, network));
        }
    }

    /** Senders and receivers are added in turns, since the first workers get a core each and should be able to meet. */
    private static <C> void share(int senders, int receivers, Traffic traffic, ChannelNetwork<C> network) {
        Flow flow = traffic.flow(senders, receivers);
        C channel = network.channel(SharedEnds.of(senders, receivers));
        for (int index = 0; index < Math.max(senders, receivers); index++) {
            if (index < senders) {
                network.send(flow.senders().get(index), channel);
            }
            if (index < receivers) {
                network.receive(channel, flow.receivers().get(index));
            }
        }
    }

    private static <C> void pingPong(Traffic traffic, ChannelNetwork<C> network) {
        Flow flow = traffic.flow(1, 1);
        C there = network.channel(SharedEnds.ONE_TO_ONE);
        C back = network.channel(SharedEnds.ONE_TO_ONE);
        network.rally(flow.senders().getFirst(), there, back, flow.receivers().getFirst());
        network.relay(there, traffic.relay(), back);
    }

    private static <C> void chain(int relays, Traffic traffic, ChannelNetwork<C> network) {
        Flow flow = traffic.flow(1, 1);
        C last = network.channel(SharedEnds.ONE_TO_ONE);
        network.send(flow.senders().getFirst(), last);
        for (int relay = 0; relay < relays; relay++) {
            C next = network.channel(SharedEnds.ONE_TO_ONE);
            network.relay(last, traffic.relay(), next);
            last = next;
        }
        network.receive(last, flow.receivers().getFirst());
    }
}
