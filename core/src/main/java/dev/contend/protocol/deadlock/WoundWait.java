package dev.contend.protocol.deadlock;

import dev.contend.protocol.Context;

/**
 * A younger transaction waits for an older; an older one wounds the holder instead. The lock moves on only when the
 * wounded holder has stopped and released it.
 */
final class WoundWait extends Site {
    WoundWait(Context context) {
        super(context);
    }

    @Override
    void edgeAdded(Edge edge) {
        if (edge.waiter().isOlderThan(edge.holder())) {
            context.send(edge.holder().node(), new Abort(edge.holder()));
        }
    }
}
