package dev.contend.simulation.search;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.NodeIds;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;

/** A node under search, and its context. */
final class NodeParticipant extends Participant implements Context {
    private final int id;
    private final int nodes;
    private final Node node;

    /** The messages that it has sent or received, as they were then. */
    private final transient IdentityHashMap<Message, ByteBuffer> handled = new IdentityHashMap<>();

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
            case RECEIVE -> node.receive(stimulus.subject(), handle(messages.get(stimulus.message())));
            case TIMEOUT -> node.timeout();
            case RETURNED -> node.returned(stimulus.subject(), handle(messages.get(stimulus.message())));
            case SUSPECT -> node.suspect(stimulus.subject());
            default -> throw new AssertionError(stimulus);
        }
    }

    private Message handle(Message message) {
        if (message instanceof Enum<?>) {
            return message;
        }
        handled.computeIfAbsent(message, Fingerprint::of);
        return message;
    }

    /** One object stands for all equal messages, so a change to it would spoil the whole search. */
    @Override
    void verify() {
        handled.forEach((message, then) -> {
            if (!Fingerprint.of(message).equals(then)) {
                throw new AlgorithmException(
                        "Node " + id + " changes a " + message.type()
                                + " that it has sent or received.\nMessages are immutable: put copies of arrays and collections into them, and copy what you take out.");
            }
        });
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
        record(Reaction.Kind.SEND, to, handle(message));
    }

    @Override
    public void sendOrReturn(int to, Message message) {
        NodeIds.requireKnown(to, nodes);
        record(Reaction.Kind.SEND_OR_RETURN, to, handle(message));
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
