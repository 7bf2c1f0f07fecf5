package dev.contend.cluster;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;

/**
 * Puts the nodes' steps in an order in which they could have happened. Each node's steps come in their own order, but
 * those of different nodes overtake each other, so a step that handled a message waits for the step that sent it. Links
 * are FIFO, so counting is enough to match the two.
 */
final class CausalOrder {
    /** A step, with the sending of the message that it handled, if it handled one. */
    record Due(int node, NodeReply.Step step, Optional<Effect.Sent> handled) {}

    record Link(int from, int to) {}

    private final Map<Integer, Queue<NodeReply.Step>> arrived = new TreeMap<>();
    private final Map<Link, Queue<Effect.Sent>> onTheWay = new HashMap<>();
    private int messages;

    void arrived(int node, NodeReply.Step step) {
        arrived.computeIfAbsent(node, _ -> new ArrayDeque<>()).add(step);
    }

    /** Notes a message of the step that was last taken. */
    void sent(int from, Effect.Sent sending) {
        link(from, sending.to()).add(sending);
        messages++;
    }

    /** A step whose causes have all been taken. */
    Optional<Due> take() {
        for (var each : arrived.entrySet()) {
            int node = each.getKey();
            NodeReply.Step step = each.getValue().peek();
            if (step != null && (step.cause() < 1 || !link(step.cause(), node).isEmpty())) {
                each.getValue().remove();
                if (step.cause() < 1) {
                    return Optional.of(new Due(node, step, Optional.empty()));
                }
                messages--;
                return Optional.of(
                        new Due(node, step, Optional.of(link(step.cause(), node).remove())));
            }
        }
        return Optional.empty();
    }

    boolean hasMessagesOnTheWay() {
        return messages > 0;
    }

    Optional<Link> busyLink() {
        return onTheWay.entrySet().stream()
                .filter(each -> !each.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private Queue<Effect.Sent> link(int from, int to) {
        return onTheWay.computeIfAbsent(new Link(from, to), _ -> new ArrayDeque<>());
    }
}
