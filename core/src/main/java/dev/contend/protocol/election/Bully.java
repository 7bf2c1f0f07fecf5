package dev.contend.protocol.election;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;

/** After Garcia-Molina (1982): challenge every higher node, and take over if none answers. */
class Bully extends ElectionNode {
    enum Signal implements Message {
        ELECTION,
        OK,
        COORDINATOR
    }

    /** There and back. Node N waits as well: if it announced at once, each later ELECTION would start it off again. */
    private static final int HOPS_FOR_OK = 2;

    /** The ELECTION's way to the winner, the winner's own wait, and its announcement. */
    private static final int HOPS_FOR_COORDINATOR = 1 + HOPS_FOR_OK + 1;

    private boolean outranked;

    Bully(Context context) {
        super(context);
    }

    @Override
    protected void elect() {
        takePart();
        outranked = false;
        for (int higher = context.id() + 1; higher <= context.nodes(); higher++) {
            context.send(higher, Signal.ELECTION);
        }
        context.setTimer(HOPS_FOR_OK);
    }

    @Override
    public void receive(int from, Message message) {
        switch ((Signal) message) {
            case ELECTION -> {
                context.send(from, Signal.OK);
                if (!isElecting()) {
                    elect();
                }
            }
            case OK -> {
                if (isElecting() && !outranked) {
                    outranked = true;
                    context.setTimer(HOPS_FOR_COORDINATOR);
                }
            }
            case COORDINATOR -> {
                if (from > context.id()) {
                    context.cancelTimer();
                    follow(from);
                } else {
                    // This node was dead when the sender asked. Starting afresh puts its own announcement last
                    // everywhere.
                    elect();
                }
            }
        }
    }

    @Override
    public void timeout() {
        if (outranked) {
            elect();
        } else {
            context.broadcast(Signal.COORDINATOR);
            follow(context.id());
        }
    }
}
