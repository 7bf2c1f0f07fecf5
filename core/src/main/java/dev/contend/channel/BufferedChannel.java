package dev.contend.channel;

import dev.contend.internal.Deadline;
import dev.contend.internal.Headroom;
import dev.contend.internal.SpinPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A channel with room for elements, whose two ends work apart for as long as nobody waits.
 *
 * <p>Each {@link BufferEnd} has a guard, as in Michael and Scott's two-lock queue (1996). An operation takes its own end's
 * guard and fills or empties a slot: one compare-and-set, no allocation, and no word shared with the other end but the
 * slot.
 *
 * <p>The channel's lock is both guards. A thread needs it to stand in line, and while anyone does, or once the channel
 * is closed, both ends are <em>diverted</em>: every operation takes the lock, and {@link #settle} serves the lines before
 * it is released. So receivers wait only while the buffer is empty and senders only while it is full, and a newcomer
 * finds nothing to overtake them with.
 * <p>The ends are also diverted while the buffer has {@link Tombstones}, or an element has been returned to it.
 */
final class BufferedChannel<T> extends AbstractChannel<T> {
    private static final int LARGEST = 1 << 30;

    /** A thread that others keep beating to the slot joins the line after this many tries, and is then served in turn. */
    private static final int SPINS_BEFORE_QUEUEING = 4;

    private final BufferEnd tail;
    private final BufferEnd head;
    private final int capacity;
    private final Tombstones tombstones;
    private final SpinPolicy forRoom;
    private final SpinPolicy forElement;

    private BufferedChannel(Object[] slots, int capacity, boolean spins) {
        super(spins);
        this.tail = BufferEnd.at(slots);
        this.head = BufferEnd.at(slots);
        this.capacity = capacity;
        this.tombstones = new Tombstones(head, tail);
        this.forRoom = SpinPolicy.forPartner(spins);
        this.forElement = SpinPolicy.forPartner(spins);
    }

    static <T> BufferedChannel<T> bounded(int capacity, boolean spins) {
        requireCapacity(capacity, 0);
        return new BufferedChannel<>(BufferCursor.newRing(capacity), capacity, spins);
    }

    static <T> BufferedChannel<T> unbounded(int chunk, boolean spins) {
        return new BufferedChannel<>(BufferCursor.newChain(chunk), Integer.MAX_VALUE, spins);
    }

    static int requireCapacity(int capacity, int smallest) {
        if (capacity < smallest || capacity > LARGEST) {
            throw new IllegalArgumentException(
                    "The capacity must be from " + smallest + " to " + LARGEST + ", not " + capacity);
        }
        return capacity;
    }

    @Override
    @Nullable
    Object quickSend(Object element) {
        Headroom.require();
        BufferEnd end = tail;
        end.guard();
        try {
            if (!end.isDiverted()) {
                return end.put(element) ? element : null;
            }
        } finally {
            end.unguard();
        }
        return lockAndAttempt(element);
    }

    @Override
    @Nullable
    Object quickReceive() {
        Headroom.require();
        BufferEnd end = head;
        end.guard();
        try {
            if (!end.isDiverted()) {
                return end.take();
            }
        } finally {
            end.unguard();
        }
        return lockAndAttempt(null);
    }

    @Override
    @Nullable
    Object transferLocked(@Nullable Object outgoing) {
        if (outgoing == null) {
            Object element = head.take();
            tombstones.pass();
            return element == null && isClosed() ? CLOSED : element;
        }
        if (isClosed()) {
            return CLOSED;
        }
        if (tail.peek() != null) {
            tombstones.close();
        }
        return tail.put(outgoing) ? outgoing : null;
    }

    @Override
    void settle() {
        try {
            serveReceivers();
            serveSenders();
        } finally {
            boolean divert = receivers.first() != null
                    || senders.first() != null
                    || isClosed()
                    || tombstones.count() > 0
                    || hasReturned();
            if (divert != head.isDiverted()) {
                head.divert(divert);
                tail.divert(divert);
            }
        }
    }

    private void serveReceivers() {
        while (receivers.first() != null) {
            Object element = head.peek();
            if (element == null || !handToReceiver(element)) {
                return;
            }
            head.take();
        }
    }

    private void serveSenders() {
        while (senders.first() != null && tail.peek() == null) {
            Object element = takeFromSender();
            if (element != null) {
                tail.put(element);
            }
        }
    }

    @Override
    void lock() {
        tail.guard();
        head.guard();
    }

    @Override
    void release() {
        head.unguard();
        tail.unguard();
    }

    @Override
    boolean looksReady(boolean sending) {
        return sending ? hasRoom() : hasElement();
    }

    private boolean hasRoom() {
        return tail.peek() == null || isClosed();
    }

    private boolean hasElement() {
        return head.peek() != null || isClosed() || hasReturned();
    }

    /** Spins before it joins the line, since a waiter in line diverts the other end from its fast path. */
    @Override
    @Nullable
    Object await(@Nullable Object outgoing, Deadline deadline) throws InterruptedException {
        for (int tries = 0; tries < SPINS_BEFORE_QUEUEING && !deadline.hasPassed(); tries++) {
            boolean ready = outgoing == null
                    ? forElement.until(this::hasElement, head.nextStride(capacity))
                    : forRoom.until(this::hasRoom, tail.nextStride(capacity));
            if (!ready) {
                break;
            }
            Object result = attempt(outgoing);
            if (result != null) {
                return result;
            }
        }
        return super.await(outgoing, deadline);
    }

    @Override
    void copyLocked(List<Object> into, int most) {
        // Positions must follow one another, but the first element is never behind a hole.
        if (most > 1) {
            tombstones.close();
        }
        tombstones.copyElements(into, most);
    }

    @Override
    int firstPositionLocked() {
        return head.steps();
    }

    @Override
    boolean removeLocked(Object element, int position) {
        boolean removed = tombstones.remove(element, position);
        if (senders.first() != null) {
            tombstones.close();
        }
        return removed;
    }

    @Override
    int sizeLocked() {
        return tail.steps() - head.steps() - tombstones.count();
    }

    @Override
    public int capacity() {
        return capacity;
    }
}
