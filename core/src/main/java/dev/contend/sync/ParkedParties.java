package dev.contend.sync;

import dev.contend.internal.Handles;
import dev.contend.internal.Waiter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The parked parties of a barrier, on a lock-free stack (Treiber, 1986) that is only ever emptied whole. Nobody needs to
 * unlink itself: a party that gives up does so in a phase that is about to be decided, which empties the stack.
 *
 * <p>A quick party may be asleep for the next phase before the stack is emptied for this one. So waking only means "look
 * again".
 */
final class ParkedParties {
    private static final VarHandle TOP = Handles.field(MethodHandles.lookup(), "top", Node.class);

    private static final class Node {
        final Waiter waiter;

        @Nullable
        Node below;

        Node(Waiter waiter) {
            this.waiter = waiter;
        }
    }

    private volatile @Nullable Node top;

    /** Returns when the waiter is granted or cancelled. Whoever makes {@code decided} true must then wake all. */
    void sleep(Waiter waiter, BooleanSupplier decided) {
        Node node = new Node(waiter);
        do {
            node.below = top;
        } while (!TOP.compareAndSet(this, node.below, node));
        if (decided.getAsBoolean()) {
            // The stack may have been emptied just before, and must not keep this thread from the collector.
            wakeAll();
            return;
        }
        while (waiter.isWaiting()) {
            waiter.park();
        }
    }

    void wakeAll() {
        if (top == null) {
            return;
        }
        for (Node node = (Node) TOP.getAndSet(this, (Node) null); node != null; node = node.below) {
            if (node.waiter.grant() && node.waiter.isParked()) {
                node.waiter.wake();
            }
        }
    }
}
