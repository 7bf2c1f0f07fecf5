package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Ricart and Agrawala (1981): ask everybody, and enter when all have replied. Whoever has priority defers its reply. */
class RicartAgrawala extends MutexNode {
    record Request(long time) implements Message {}

    record DefersReplyTo(int node) implements Message {}

    enum Signal implements Message {
        REPLY
    }

    private final BitSet deferred = new BitSet();
    private long clock;
    private int repliesMissing;

    /** From the request until the release. */
    private @Nullable LamportTimestamp mine;

    RicartAgrawala(Context context) {
        super(context);
    }

    @Override
    protected void request() {
        mine = new LamportTimestamp(++clock, context.id());
        repliesMissing = context.nodes() - 1;
        context.broadcast(new Request(clock));
    }

    @Override
    protected void release() {
        mine = null;
        deferred.stream().forEach(node -> context.send(node, Signal.REPLY));
        deferred.clear();
    }

    @Override
    public void receive(int from, Message message) {
        if (message instanceof Request(long time)) {
            clock = Math.max(clock, time);
            if (mine != null && (repliesMissing == 0 || hasPriority(mine, new LamportTimestamp(time, from)))) {
                deferred.set(from);
                context.note(new DefersReplyTo(from));
            } else {
                context.send(from, Signal.REPLY);
            }
        } else if (--repliesMissing == 0) {
            enter();
        }
    }

    boolean hasPriority(LamportTimestamp own, LamportTimestamp other) {
        return own.isBefore(other);
    }
}
