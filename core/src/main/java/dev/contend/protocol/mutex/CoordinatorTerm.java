package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.BitSet;
import java.util.Queue;

/** What a coordinator of the {@link ElectingCentral} knows during one term. It grants nothing until all have answered. */
final class CoordinatorTerm {
    private static final int NOBODY = 0;

    private final Context context;
    private final long term;
    private final Queue<Integer> waiting;
    private final BitSet unanswered = new BitSet();
    private int holder = NOBODY;

    CoordinatorTerm(Context context, long term, Queue<Integer> waiting) {
        this.context = context;
        this.term = term;
        this.waiting = waiting;
    }

    void inquire() {
        unanswered.set(1, context.nodes() + 1);
        Message inquiry = new ElectingCentral.Inquire(term);
        for (int node = 1; node <= context.nodes(); node++) {
            context.sendOrReturn(node, inquiry);
        }
    }

    void answered(int node, ElectingCentral.Phase phase) {
        if (phase == ElectingCentral.Phase.WAITING) {
            waiting.add(node);
        } else if (phase == ElectingCentral.Phase.INSIDE && unanswered.get(node)) {
            hold(node);
        }
        unanswered.clear(node);
        grant();
    }

    void requested(int node) {
        waiting.add(node);
        grant();
    }

    /** The node has left or died. That also stands for its answer, which a release may overtake. */
    void released(int node) {
        unanswered.clear(node);
        if (holder == node) {
            holder = NOBODY;
        }
        grant();
    }

    /** Unlike a release, this may be old news of a node that has come back and is yet to answer. */
    void suspected(int node) {
        if (holder == node) {
            released(node);
        }
    }

    private void grant() {
        if (holder == NOBODY && unanswered.isEmpty() && !waiting.isEmpty()) {
            hold(waiting.remove());
            context.send(holder, new ElectingCentral.Grant(term));
        }
    }

    private void hold(int node) {
        holder = node;
        if (node != context.id()) {
            context.watch(node);
        }
    }
}
