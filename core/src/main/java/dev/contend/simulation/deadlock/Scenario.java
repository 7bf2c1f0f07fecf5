package dev.contend.simulation.deadlock;

import dev.contend.simulation.Delay;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.deadlock.Transactions.TransactionPlans;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/** A timed script of locks taken and released, in the format that {@code docs/reference/deadlock.md} describes. */
public final class Scenario {
    private final int nodes;
    private final Map<NetworkConditions.Link, Delay> slowLinks;
    private final Map<Integer, List<TransactionPlan>> plansByNode;

    Scenario(int nodes, Map<NetworkConditions.Link, Delay> slowLinks, Map<Integer, List<TransactionPlan>> plansByNode) {
        this.nodes = nodes;
        this.slowLinks = slowLinks;
        this.plansByNode = plansByNode;
    }

    /** Throws {@link IllegalArgumentException} with a message that names the line. */
    public static Scenario parse(String text) {
        return new ScenarioParser().parse(text);
    }

    public int nodes() {
        return nodes;
    }

    /** Adds the slow links, except where the conditions have a delay of their own for that link. */
    public NetworkConditions applyTo(NetworkConditions conditions) {
        Map<NetworkConditions.Link, Delay> links = new HashMap<>(slowLinks);
        links.putAll(conditions.links());
        return new NetworkConditions(
                conditions.seed(),
                conditions.delay(),
                links,
                conditions.loss(),
                conditions.reorder(),
                conditions.faults());
    }

    long transactions() {
        return plansByNode.values().stream().mapToLong(List::size).sum();
    }

    /** From the top, for one run. */
    TransactionPlans plans() {
        Map<Integer, Queue<TransactionPlan>> left = new HashMap<>();
        return (node, _) -> Optional.ofNullable(left.computeIfAbsent(
                        node, id -> new ArrayDeque<>(plansByNode.getOrDefault(id, List.of())))
                .poll());
    }
}
