package dev.contend.network.deadlock;

import dev.contend.network.simulated.Conditions;
import dev.contend.network.simulated.Delay;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/** A timed script of locks taken and released, in the format that {@code docs/deadlock.md} describes. */
public final class Scenario {
    private final int nodes;
    private final Map<Conditions.Link, Delay> slowLinks;
    private final Map<Integer, List<Plan>> plansByNode;

    Scenario(int nodes, Map<Conditions.Link, Delay> slowLinks, Map<Integer, List<Plan>> plansByNode) {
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
    public Conditions applyTo(Conditions conditions) {
        Map<Conditions.Link, Delay> links = new HashMap<>(slowLinks);
        links.putAll(conditions.links());
        return new Conditions(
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
    Plans plans() {
        Map<Integer, Queue<Plan>> left = new HashMap<>();
        return (node, _) -> Optional.ofNullable(left.computeIfAbsent(
                        node, id -> new ArrayDeque<>(plansByNode.getOrDefault(id, List.of())))
                .poll());
    }
}
