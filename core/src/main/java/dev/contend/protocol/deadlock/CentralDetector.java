package dev.contend.protocol.deadlock;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Sites tell the coordinator, node N, of each edge added or removed, and it aborts the youngest member of any cycle in
 * the union. If word of a removal is late, that may be a cycle that never existed.
 */
class CentralDetector extends Site {
    record AddEdge(Edge edge) implements Message {}

    record RemoveEdge(Edge edge) implements Message {}

    /** The coordinator's picture: the edges out of each waiter. */
    private final Map<Transaction, Set<Edge>> graph = new LinkedHashMap<>();

    /** Each node's last attempt that was told to abort. Its edges are as good as gone, so a cycle has one victim. */
    private final Map<Integer, Long> doomed = new HashMap<>();

    CentralDetector(Context context) {
        super(context);
    }

    @Override
    final void edgeAdded(Edge edge) {
        context.send(context.nodes(), new AddEdge(edge));
    }

    @Override
    final void edgeRemoved(Edge edge) {
        context.send(context.nodes(), new RemoveEdge(edge));
    }

    @Override
    public void receive(int from, Message message) {
        switch (message) {
            case AddEdge(Edge edge) -> {
                graph.computeIfAbsent(edge.waiter(), _ -> new LinkedHashSet<>()).add(edge);
                search(edge.waiter());
            }
            case RemoveEdge(Edge edge) -> forget(edge);
            default -> super.receive(from, message);
        }
    }

    final void forget(Edge edge) {
        Set<Edge> edges = graph.get(edge.waiter());
        if (edges != null && edges.remove(edge) && edges.isEmpty()) {
            graph.remove(edge.waiter());
        }
    }

    /** A new cycle runs through the waiter of the new edge, so no other need be tried. */
    final void search(Transaction waiter) {
        List<Edge> cycle = frozen ? List.of() : cycleThrough(waiter);
        if (!cycle.isEmpty()) {
            suspectCycle(cycle);
        }
    }

    @Override
    final void examine() {
        Set<Transaction> covered = new HashSet<>();
        for (Transaction waiter : graph.keySet()) {
            List<Edge> cycle = covered.contains(waiter) ? List.of() : cycleThrough(waiter);
            if (!cycle.isEmpty()) {
                cycle.forEach(edge -> covered.add(edge.waiter()));
                suspectCycle(cycle);
            }
        }
    }

    private List<Edge> cycleThrough(Transaction start) {
        return BreadthFirstSearch.shortest(
                start, this::edgesFrom, Edge::holder, edge -> edge.holder().equals(start));
    }

    private Collection<Edge> edgesFrom(Transaction waiter) {
        return isDoomed(waiter) ? Set.of() : graph.getOrDefault(waiter, Set.of());
    }

    final boolean isDoomed(Transaction transaction) {
        return transaction.attempt() <= doomed.getOrDefault(transaction.node(), Long.MIN_VALUE);
    }

    /** This detector believes its picture. */
    void suspectCycle(List<Edge> cycle) {
        breakCycle(cycle);
    }

    final void breakCycle(List<Edge> cycle) {
        context.report(new DeadlockEvent.Detected(cycle));
        if (!frozen) {
            Transaction victim = Edge.victimOf(cycle);
            doomed.put(victim.node(), victim.attempt());
            context.send(victim.node(), new Abort(victim));
            // One edge can close several cycles.
            search(cycle.getFirst().waiter());
        }
    }
}
