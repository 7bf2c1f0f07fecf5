package dev.contend.protocol.deadlock;

import dev.contend.protocol.Context;

/** An older transaction waits for a younger; a younger one dies instead. So waits that last lead only to the younger. */
final class WaitDie extends Site {
    WaitDie(Context context) {
        super(context);
    }

    @Override
    void edgeAdded(Edge edge) {
        if (edge.holder().isOlderThan(edge.waiter())) {
            context.send(edge.waiter().node(), new Abort(edge.waiter()));
        }
    }
}
