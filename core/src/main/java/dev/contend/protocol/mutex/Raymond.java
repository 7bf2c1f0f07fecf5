package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Raymond (1989): each node of a tree knows which neighbour lies towards the token. Requests go that way, one for all who
 * wait behind a node, and the token comes back. The tree is binary: node i's parent is i / 2, and the root has the token.
 */
final class Raymond extends MutexNode {
    enum Signal implements Message {
        REQUEST,
        TOKEN
    }

    /** The neighbours that have asked, and this node if it wants in. */
    private final Queue<Integer> waiting = new ArrayDeque<>(4);

    private int towardsToken;
    private boolean inside;
    private boolean asked;

    Raymond(Context context) {
        super(context);
        towardsToken = context.id() / 2;
    }

    @Override
    public void start() {
        if (context.id() == 1) {
            towardsToken = 1;
        }
    }

    @Override
    public void recover() {
        // Only a guess, since a crash is outside the assumptions, but one that makes no second token.
        towardsToken = context.id() == 1 ? 2 : towardsToken;
    }

    @Override
    protected void request() {
        waiting.add(context.id());
        advance();
    }

    @Override
    protected void release() {
        inside = false;
        advance();
    }

    @Override
    public void receive(int from, Message message) {
        switch ((Signal) message) {
            case REQUEST -> waiting.add(from);
            case TOKEN -> towardsToken = context.id();
        }
        advance();
    }

    private void advance() {
        if (towardsToken == context.id() && !inside && !waiting.isEmpty()) {
            towardsToken = waiting.remove();
            asked = false;
            if (towardsToken == context.id()) {
                inside = true;
                enter();
            } else {
                context.send(towardsToken, Signal.TOKEN);
            }
        }
        if (towardsToken != context.id() && !waiting.isEmpty() && !asked) {
            asked = true;
            context.send(towardsToken, Signal.REQUEST);
        }
    }
}
