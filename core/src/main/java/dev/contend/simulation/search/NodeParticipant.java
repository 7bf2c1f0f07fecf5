package dev.contend.simulation.search;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.NodeIds;

/** A node under search, and its context. */
final class NodeParticipant extends Participant implements Context {
    private final int id;
    private final int nodes;
    private final Node node;

    NodeParticipant(MessageTable messages, Experiment maker, int id) {
        super(messages);
        this.id = id;
        nodes = maker.nodes();
        node = maker.newNode(this);
    }

    @Override
    void call(Stimulus stimulus) {
        switch (stimulus.kind()) {
            case START -> node.start();
            case RECOVER -> node.recover();
            case COMMAND -> node.command(messages.get(stimulus.message()));
            case RECEIVE -> node.receive(stimulus.subject(), messages.get(stimulus.message()));
            case TIMEOUT -> node.timeout();
            case RETURNED -> node.returned(stimulus.subject(), messages.get(stimulus.message()));
            case SUSPECT -> node.suspect(stimulus.subject());
            default -> throw new AssertionError(stimulus);
        }
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public int nodes() {
        return nodes;
    }

    @Override
    public void send(int to, Message message) {
        NodeIds.requireKnown(to, nodes);
        record(Reaction.Kind.SEND, to, message);
    }

    @Override
    public void sendOrReturn(int to, Message message) {
        NodeIds.requireKnown(to, nodes);
        record(Reaction.Kind.SEND_OR_RETURN, to, message);
    }

    @Override
    public void setTimer(int hops) {
        if (hops < 0) {
            throw new IllegalArgumentException("A timer cannot be set to " + hops + " hops");
        }
        record(Reaction.Kind.SET_TIMER, hops);
    }

    @Override
    public void cancelTimer() {
        record(Reaction.Kind.CANCEL_TIMER, 0);
    }

    @Override
    public void watch(int other) {
        NodeIds.requireKnown(other, nodes);
        record(Reaction.Kind.WATCH, other);
    }

    @Override
    public void report(Message event) {
        record(Reaction.Kind.REPORT, id, event);
    }

    @Override
    public void note(Message caption) {
        record(Reaction.Kind.NOTE, id, caption);
    }
}
