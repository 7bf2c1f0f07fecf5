package dev.contend.suites.channel;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The workloads of the suite {@code select}. */
final class SelectShapes {
    /** Room for a branch's one element and an end, which the only worker must be able to send without blocking. */
    static final Capacity ALL_READY_CAPACITY = new Capacity(16);

    private SelectShapes() {}

    /** One worker selects among branches that all hold an element, so any unfairness is the select's own. */
    static <C> void allReady(int branches, Traffic traffic, SelectingNetwork<C> network) {
        Traffic.Ends flow = traffic.flow(branches, 1);
        List<C> channels = network.channels(branches, SharedEnds.ONE_TO_ONE);
        network.refill(flow.senders(), channels, flow.receivers().getFirst());
    }

    /** One worker selects, with a timeout unless that is null. */
    static <C> void fanIn(
            int senders, int branches, @Nullable Duration timeout, Traffic traffic, SelectingNetwork<C> network) {
        Traffic.Ends flow = traffic.flow(senders, 1);
        List<C> channels = network.channels(branches, SharedEnds.of(Math.ceilDiv(senders, branches), 1));
        if (timeout == null) {
            network.gather(channels, flow.receivers().getFirst());
        } else {
            network.gatherWithin(channels, timeout, flow.receivers().getFirst());
        }
        dealOut(flow.senders(), channels, network);
    }

    /** Half of the workers select over the same channels. With a buffer, the last end could overtake another's elements. */
    static <C> void contended(int workers, int branches, Traffic traffic, SelectingNetwork<C> rendezvous) {
        Traffic.Ends flow = traffic.flow(workers - workers / 2, workers / 2);
        List<C> channels = rendezvous.channels(branches, new SharedEnds(true, true));
        flow.receivers().forEach(receiver -> rendezvous.gather(channels, receiver));
        dealOut(flow.senders(), channels, rendezvous);
    }

    /** One worker offers each element to all the others, which have a channel each. */
    static <C> void fanOut(int receivers, Traffic traffic, SelectingNetwork<C> network) {
        Traffic.Ends flow = traffic.flow(1, receivers);
        List<C> channels = network.channels(receivers, SharedEnds.ONE_TO_ONE);
        network.scatter(flow.senders().getFirst(), channels);
        for (int index = 0; index < receivers; index++) {
            network.receive(channels.get(index), flow.receivers().get(index));
        }
    }

    /** From the last branch, so that idle ones come first. */
    private static <C> void dealOut(List<Sender> senders, List<C> branches, ChannelNetwork<C> network) {
        for (int sender = 0; sender < senders.size(); sender++) {
            network.send(senders.get(sender), branches.reversed().get(sender % branches.size()));
        }
    }
}
