package dev.contend.sync;

import dev.contend.internal.Handles;
import dev.contend.internal.Spin;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Each thread swaps a node into the tail, links it behind its predecessor and watches its own node (Mellor-Crummey and
 * Scott, "Algorithms for Scalable Synchronization on Shared-Memory Multiprocessors", 1991). Unlock may have to wait for
 * a successor that has swapped but not yet linked. Each acquisition makes a new node, so no thread-local storage is
 * needed.
 */
final class McsLock extends SpinLock {
    private static final VarHandle TAIL = Handles.field(MethodHandles.lookup(), "tail", Node.class);

    private static final class Node {
        static final VarHandle NEXT = Handles.field(MethodHandles.lookup(), "next", Node.class);
        static final VarHandle GRANTED = Handles.field(MethodHandles.lookup(), "granted", boolean.class);

        volatile @Nullable Node next;
        volatile boolean granted;
    }

    private volatile @Nullable Node tail;
    private @Nullable Node ownersNode;

    @Override
    void acquire() {
        requireNotOwner();
        Node node = new Node();
        Node predecessor = (Node) TAIL.getAndSet(this, node);
        if (predecessor != null) {
            Node.NEXT.setRelease(predecessor, node);
            int spent = 0;
            while (!node.granted) {
                spent = Spin.pauseOrYield(spent, 1);
            }
        }
        ownersNode = node;
    }

    @Override
    boolean tryAcquire() {
        if (tail != null) {
            return false;
        }
        Node node = new Node();
        if (!TAIL.compareAndSet(this, (Node) null, node)) {
            return false;
        }
        ownersNode = node;
        return true;
    }

    @Override
    void release() {
        Node node = Objects.requireNonNull(ownersNode);
        Node successor = node.next;
        if (successor == null && TAIL.compareAndSet(this, node, (Node) null)) {
            return;
        }
        for (int spent = 0; successor == null; successor = node.next) {
            spent = Spin.pauseForRunner(spent, 1);
        }
        Node.GRANTED.setRelease(successor, true);
    }
}
