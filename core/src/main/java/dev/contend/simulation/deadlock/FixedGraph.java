package dev.contend.simulation.deadlock;

import dev.contend.protocol.deadlock.DeadlockCommand;
import dev.contend.protocol.deadlock.Edge;
import dev.contend.protocol.deadlock.Resource;
import dev.contend.protocol.deadlock.Transaction;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Puts the nodes into a given wait-for graph, at no cost in messages, and then has the detector examine it. */
final class FixedGraph implements DeadlockWorkload {
    private final Network network;
    private final DeadlockChecker checker;
    private final int nodes;
    private final List<WaitForEdge> waits;
    private final IntPredicate starts;
    private boolean examining;

    FixedGraph(Network network, DeadlockChecker checker, int nodes, List<WaitForEdge> waits, IntPredicate starts) {
        this.network = network;
        this.checker = checker;
        this.nodes = nodes;
        this.waits = waits;
        this.starts = starts;
    }

    private static Transaction at(int node) {
        return new Transaction(node, node, 1);
    }

    @Override
    public void begin() {
        Map<Integer, List<Edge>> touching = new HashMap<>();
        for (WaitForEdge wait : waits) {
            // Each wait has a lock of its own, at the waiter's site.
            Edge edge =
                    new Edge(at(wait.waiter()), new Resource("L" + wait.holder(), wait.waiter()), at(wait.holder()));
            if (network.isAlive(wait.waiter()) && network.isAlive(wait.holder())) {
                checker.given(edge);
            }
            touching.computeIfAbsent(wait.waiter(), _ -> new ArrayList<>()).add(edge);
            touching.computeIfAbsent(wait.holder(), _ -> new ArrayList<>()).add(edge);
        }
        for (int node = 1; node <= nodes; node++) {
            network.tell(
                    node, new DeadlockCommand.Freeze(at(node), List.copyOf(touching.getOrDefault(node, List.of()))), 0);
        }
    }

    @Override
    public void quiet() {
        if (examining) {
            network.stop();
            return;
        }
        examining = true;
        IntStream.rangeClosed(1, nodes)
                .filter(starts)
                .forEach(node -> network.tell(node, new DeadlockCommand.Examine(), 0));
    }

    @Override
    public void end(EndReason ending) {
        checker.reportCyclesNotFoundBy(starts);
        if (ending == EndReason.NO_PROGRESS) {
            network.violated(DeadlockExperiment.LIVENESS, "the examination never ended: " + ending.reason());
        }
    }
}
