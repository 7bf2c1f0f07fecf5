package dev.contend.protocol.deadlock;

import java.util.Comparator;
import java.util.List;

/** An edge of the wait-for graph. Once it has gone it never comes back, as no transaction takes a lock twice. */
public record Edge(Transaction waiter, Resource lock, Transaction holder) {
    /** The youngest member. All who find a cycle choose the same, and the oldest transaction is never aborted. */
    static Transaction victimOf(List<Edge> cycle) {
        return cycle.stream()
                .map(Edge::waiter)
                .max(Comparator.comparingLong(Transaction::timestamp))
                .orElseThrow();
    }
}
