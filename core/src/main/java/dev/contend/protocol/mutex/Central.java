package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.Queue;

/** Ask the coordinator, node N, which grants one request at a time, and tell it on leaving. */
final class Central extends MutexNode {
    enum Signal implements Message {
        REQUEST,
        GRANT,
        RELEASE
    }

    private final int coordinator;

    // The coordinator's state. The order of the queue is its policy.
    private final Queue<Integer> waiting;
    private boolean granted;

    Central(Context context, Queue<Integer> waiting) {
        super(context);
        coordinator = context.nodes();
        this.waiting = waiting;
    }

    @Override
    protected void request() {
        context.send(coordinator, Signal.REQUEST);
    }

    @Override
    protected void release() {
        context.send(coordinator, Signal.RELEASE);
    }

    @Override
    public void receive(int from, Message message) {
        switch ((Signal) message) {
            case GRANT -> enter();
            case REQUEST -> waiting.add(from);
            case RELEASE -> granted = false;
        }
        if (!granted && !waiting.isEmpty()) {
            granted = true;
            context.send(waiting.remove(), Signal.GRANT);
        }
    }
}
