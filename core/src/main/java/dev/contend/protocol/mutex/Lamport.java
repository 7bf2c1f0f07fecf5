package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Lamport (1978): every node keeps a copy of the queue of requests, and enters when its own is first and all have
 * replied. On a FIFO link a reply comes after any earlier request of its sender, so the copy then lacks none of those.
 */
final class Lamport extends MutexNode {
    record Request(long time) implements Message {}

    enum Signal implements Message {
        REPLY,
        RELEASE
    }

    /**
     * The others in the queue. All that a node needs of its order is who is ahead of its own request, which keeps the
     * work for a message constant.
     */
    private final BitSet queued = new BitSet();

    private final BitSet ahead = new BitSet();
    private long clock;
    private int repliesMissing;

    /** From the request until the entry. */
    private @Nullable LamportTimestamp mine;

    Lamport(Context context) {
        super(context);
    }

    @Override
    protected void request() {
        mine = new LamportTimestamp(++clock, context.id());
        // The clock has passed every request that this node knows of.
        ahead.or(queued);
        repliesMissing = context.nodes() - 1;
        context.broadcast(new Request(clock));
    }

    @Override
    protected void release() {
        context.broadcast(Signal.RELEASE);
    }

    @Override
    public void receive(int from, Message message) {
        if (message instanceof Request(long time)) {
            clock = Math.max(clock, time);
            queued.set(from);
            ahead.set(from, mine != null && new LamportTimestamp(time, from).isBefore(mine));
            context.send(from, Signal.REPLY);
        } else if (message == Signal.RELEASE) {
            queued.clear(from);
            ahead.clear(from);
        } else {
            repliesMissing--;
        }
        if (mine != null && repliesMissing == 0 && ahead.isEmpty()) {
            mine = null;
            enter();
        }
    }
}
