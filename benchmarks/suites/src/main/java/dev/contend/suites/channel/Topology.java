package dev.contend.suites.channel;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The workloads of the suite {@code channel}: how so many workers are joined by channels. */
enum Topology {
    ONE_TO_ONE("oneToOne"),
    MANY_TO_ONE("manyToOne"),
    ONE_TO_MANY("oneToMany"),
    MANY_TO_MANY("manyToMany"),
    PING_PONG("pingPong"),
    REQUEST_REPLY("requestReply"),
    CHAIN("chain"),
    PAIRS("pairs");

    private final String method;

    Topology(String method) {
        this.method = method;
    }

    /** Empty for a pool. */
    static Optional<Topology> ofBenchmark(String benchmark) {
        return Arrays.stream(values())
                .filter(shape -> benchmark.endsWith("." + shape.method))
                .findFirst();
    }

    String method() {
        return method;
    }

    SharedEnds sharedEnds() {
        return new SharedEnds(
                this == MANY_TO_ONE || this == MANY_TO_MANY || this == REQUEST_REPLY,
                this == ONE_TO_MANY || this == MANY_TO_MANY);
    }

    <C> void wire(int workers, Traffic traffic, ChannelNetwork<C> network) {
        switch (this) {
            case ONE_TO_ONE -> share(1, 1, traffic, network);
            case MANY_TO_ONE -> share(workers - 1, 1, traffic, network);
            case ONE_TO_MANY -> share(1, workers - 1, traffic, network);
            case MANY_TO_MANY -> share(workers - workers / 2, workers / 2, traffic, network);
            case PING_PONG -> requestReply(1, traffic, network);
            case REQUEST_REPLY -> requestReply(workers - 1, traffic, network);
            case CHAIN -> chain(workers - 2, traffic, network);
            case PAIRS -> IntStream.range(0, workers / 2).forEach(_ -> share(1, 1, traffic, network));
        }
    }

    private static void share(int senders, int receivers, Traffic traffic, ChannelNetwork<?> network) {
        share(traffic.flow(senders, receivers), network);
    }

    /** Senders and receivers are added in turns, since the first workers get a core each and should be able to meet. */
    static <C> void share(Traffic.Ends ends, ChannelNetwork<C> network) {
        int senders = ends.senders().size();
        int receivers = ends.receivers().size();
        C channel = network.channel(SharedEnds.of(senders, receivers));
        for (int index = 0; index < Math.max(senders, receivers); index++) {
            if (index < senders) {
                network.send(ends.senders().get(index), channel);
            }
            if (index < receivers) {
                network.receive(channel, ends.receivers().get(index));
            }
        }
    }

    private static <C> void requestReply(int clients, Traffic traffic, ChannelNetwork<C> network) {
        C requests = network.channel(SharedEnds.of(clients, 1));
        List<C> replies = network.channels(clients, SharedEnds.ONE_TO_ONE);
        network.serve(requests, traffic.relay(clients), replies);
        for (int client = 0; client < clients; client++) {
            Traffic.Ends ends = traffic.roundTrips(client);
            network.request(
                    ends.senders().getFirst(),
                    requests,
                    replies.get(client),
                    ends.receivers().getFirst());
        }
    }

    private static <C> void chain(int relays, Traffic traffic, ChannelNetwork<C> network) {
        Traffic.Ends flow = traffic.flow(1, 1);
        C last = network.channel(SharedEnds.ONE_TO_ONE);
        network.send(flow.senders().getFirst(), last);
        for (int relay = 0; relay < relays; relay++) {
            C next = network.channel(SharedEnds.ONE_TO_ONE);
            network.relay(last, traffic.relay(1), next);
            last = next;
        }
        network.receive(last, flow.receivers().getFirst());
    }
}
