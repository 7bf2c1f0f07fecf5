package dev.contend.protocol.election;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;

/** A node's part in elections. It reports when it is drawn into one, and whom it then takes for the leader. */
public abstract class ElectionNode implements Node {
    /** What the application asks, when it finds that there is no leader. */
    public enum Command implements Message {
        START
    }

    /** The node has no leader until its next {@link Leader}. */
    public enum Event implements Message {
        ELECTING
    }

    /** The report of a result. */
    public record Leader(int id) implements Message {}

    private static final int NOBODY = 0;

    protected final Context context;
    private int leader = NOBODY;
    private boolean electing;

    protected ElectionNode(Context context) {
        this.context = context;
    }

    /** Holds an election. */
    protected abstract void elect();

    @Override
    public final void command(Message start) {
        if (!electing) {
            elect();
        }
    }

    /** Holds an election if the node is the leader. Within a central mutex it may also be any other. */
    @Override
    public void suspect(int node) {
        if (isLeader(node)) {
            elect();
        }
    }

    /** Holds an election, since the node knows of no leader. */
    @Override
    public void recover() {
        elect();
    }

    protected final boolean isElecting() {
        return electing;
    }

    /** False for every id during an election. */
    public final boolean isLeader(int id) {
        return leader == id;
    }

    /** Reports that the node has no leader, unless it has done so. */
    protected final void takePart() {
        if (!electing) {
            electing = true;
            leader = NOBODY;
            context.report(Event.ELECTING);
        }
    }

    /** Reports whom the node takes for the leader, which ends its election. */
    protected final void accept(int winner) {
        if (winner < 1 || winner > context.nodes()) {
            throw new IllegalArgumentException("There is no node " + winner + " to lead");
        }
        if (leader != winner) {
            electing = false;
            leader = winner;
            context.report(new Leader(winner));
        }
    }

    /** Accepts a leader, and asks to hear of its death. An application may so name the first one without an election. */
    public final void follow(int winner) {
        if (leader != winner && winner != context.id()) {
            context.watch(winner);
        }
        accept(winner);
    }

    /** The next id on the ring. */
    protected final int after(int node) {
        return node % context.nodes() + 1;
    }
}
