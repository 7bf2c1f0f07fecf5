package dev.contend.suites.channel;

import java.util.List;
import java.util.stream.Stream;

/** The workloads of the suite {@code select}. */
final class SelectShapes {
    /** Room for a branch's one element and an end, which the only worker must be able to send without blocking. */
    static final Capacity ALL_READY_CAPACITY = new Capacity(16);

    private SelectShapes() {}

    /** One worker selects among branches that all hold an element, so any unfairness is the select's own. */
    static <C> void allReady(int branches, Traffic traffic, SelectingNetwork<C> network) {
        Flow flow = traffic.flow(branches, 1);
        List<C> channels = Stream.generate(() -> network.channel(SharedEnds.ONE_TO_ONE))
                .limit(branches)
                .toList();
        network.refill(flow.senders(), channels, flow.receivers().getFirst());
    }

    /** One worker selects, and the senders are dealt out to the branches from the last, so that idle ones come first. */
    static <C> void fanIn(int senders, int branches, Traffic traffic, SelectingNetwork<C> network) {
        Flow flow = traffic.flow(senders, 1);
        List<C> channels = Stream.generate(() -> network.channel(SharedEnds.of(Math.ceilDiv(senders, branches), 1)))
                .limit(branches)
                .toList();
        network.gather(channels, flow.receivers().getFirst());
        for (int sender = 0; sender < senders; sender++) {
            network.send(flow.senders().get(sender), channels.reversed().get(sender % branches));
        }
    }
}
