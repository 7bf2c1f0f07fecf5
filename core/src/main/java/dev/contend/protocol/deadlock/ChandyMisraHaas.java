package dev.contend.protocol.deadlock;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Edge chasing, after Chandy, Misra and Haas. A blocked transaction sends a probe to each that it waits for, blocked
 * receivers pass it on, and back at its initiator it proves a cycle.
 */
final class ChandyMisraHaas extends Site {
    /** From a lock's site to a waiter, which could not otherwise know where to send probes. */
    record WaitsFor(Edge edge) implements Message {}

    /** The textbook's sender and receiver are the ends of the last edge. The rest of the path names the cycle and its victim. */
    record Probe(int initiator, long initiation, List<Edge> path) implements EdgeProbe {
        @Override
        public int blocked() {
            return initiator;
        }

        @Override
        public int sender() {
            return path.getLast().waiter().node();
        }

        @Override
        public int receiver() {
            return path.getLast().holder().node();
        }
    }

    /** The answer to an abort, whether or not the victim was still running. */
    record AbortDone() implements Message {}

    private final Map<Resource, Edge> waits = new LinkedHashMap<>();

    /** The last initiation of each other node that was passed on during this wait. */
    private final Map<Integer, Long> forwarded = new HashMap<>();

    /** This node's only initiation whose probes count when they come back. */
    private long initiation;

    ChandyMisraHaas(Context context) {
        super(context);
    }

    @Override
    void edgeAdded(Edge edge) {
        context.send(edge.waiter().node(), new WaitsFor(edge));
    }

    @Override
    void unblocked() {
        waits.clear();
        forwarded.clear();
    }

    @Override
    void examine() {
        initiate();
    }

    @Override
    public void receive(int from, Message message) {
        switch (message) {
            case WaitsFor(Edge edge) -> {
                if (client.waitsOn(edge)) {
                    waits.put(edge.lock(), edge);
                    if (!frozen) {
                        initiate();
                    }
                }
            }
            case Probe probe -> probed(probe);
            case Abort(Transaction victim) -> {
                abort(victim);
                context.send(from, new AbortDone());
            }
            // Probes that were dropped where paths met may have been on another cycle, which is still there.
            case AbortDone _ -> initiate();
            default -> super.receive(from, message);
        }
    }

    private void initiate() {
        passOn(new Probe(context.id(), ++initiation, List.of()));
    }

    private void probed(Probe probe) {
        if (!client.holdsUp(probe.path().getLast())) {
            return;
        }
        if (probe.initiator() == context.id()) {
            if (probe.initiation() == initiation) {
                cameBack(probe.path());
            }
        } else if (!waits.isEmpty() && probe.initiation() > forwarded.getOrDefault(probe.initiator(), 0L)) {
            forwarded.put(probe.initiator(), probe.initiation());
            passOn(probe);
        }
    }

    private void passOn(Probe probe) {
        for (Edge edge : waits.values()) {
            if (client.waitsOn(edge)) {
                List<Edge> path = new ArrayList<>(probe.path().size() + 1);
                path.addAll(probe.path());
                path.add(edge);
                context.send(
                        edge.holder().node(),
                        new Probe(probe.initiator(), probe.initiation(), Collections.unmodifiableList(path)));
            }
        }
    }

    private void cameBack(List<Edge> cycle) {
        if (!client.waitsOn(cycle.getFirst())) {
            initiate();
            return;
        }
        initiation++;
        context.report(new DeadlockEvent.Detected(cycle));
        if (!frozen) {
            Transaction victim = Edge.victimOf(cycle);
            context.send(victim.node(), new Abort(victim));
        }
    }
}
