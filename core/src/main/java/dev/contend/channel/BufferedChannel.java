package dev.contend.channel;

import dev.contend.internal.Deadline;
import dev.contend.internal.Headroom;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.WaitQueue;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A channel with room for elements, whose two ends work apart for as long as nobody waits.
 *
 * <p>Each {@link BufferEnd} has a guard, as in Michael and Scott's two-lock queue (1996). An operation takes its own end's
 * guard and fills or empties a slot: one compare-and-set, no allocation, and no word shared with the other end but the
 * slot.
 *
 * <p>The channel's lock is both guards. A thread needs it to stand in line. While anyone does, or once the channel is
 * closed, both ends are <em>diverted</em>: every operation takes the lock, and {@link #settle} attends to the lines
 * before it is released. For most waiters it does the operation there and then.
 *
 * <p><b>Waking a platform thread</b> costs more than many jobs take, so it is done for one at a time, as Go's scheduler
 * wakes its workers. The first in line is only <em>roused</em>, to come and try for itself, and not even that while a
 * thread of its side is spinning. Either of the two is sure to take the lock soon, and the next is roused then if there
 * is more to do. Until then the ends are not diverted, and running threads overtake the line: {@link #MOST_OVERTAKEN}
 * times at most, and then the first is served directly. So is a line that the other side would have to wait for.
 *
 * <p>The system may queue that one thread behind its waker for a whole time slice, while another core is idle. So the
 * other end watches: if this side has not moved within the time of a wake-up, its first is served directly too.
 *
 * <p>The ends are also diverted while the buffer has {@link Tombstones}, or an element has been returned to it.
 */
final class BufferedChannel<T> extends AbstractChannel<T> {
    private static final int LARGEST = 1 << 30;

    /** A thread that others keep beating to the slot joins the line after this many tries, and is then served in turn. */
    private static final int SPINS_BEFORE_QUEUEING = 4;

    /** The promised bound. It spreads the cost of a wake-up so thinly that even short jobs hardly feel it. */
    static final int MOST_OVERTAKEN = 256;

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
                if (end.put(element)) {
                    return element;
                }
                if (receivers.first() == null) {
                    return null;
                }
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
                Object element = end.take();
                if (element != null || senders.first() == null) {
                    return element;
                }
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
            if (head.peek() == null) {
                serveFirst(true);
            }
            Object element = head.take();
            tombstones.pass();
            return element == null && isClosed() ? CLOSED : element;
        }
        if (isClosed()) {
            return CLOSED;
        }
        if (tail.peek() != null) {
            serveFirst(false);
            tombstones.close();
        }
        return tail.put(outgoing) ? outgoing : null;
    }

    @Override
    void settle() {
        boolean divert = true;
        try {
            boolean attended = attend(false) && attend(true);
            divert = !attended || isClosed() || tombstones.count() > 0 || hasReturned();
        } finally {
            head.divert(divert);
            tail.divert(divert);
        }
    }

    /** Does what the buffer allows for one line. Returns whether the rest of it can do without the ends' being diverted. */
    private boolean attend(boolean sending) {
        BufferEnd end = endOf(sending);
        BufferEnd opposite = endOf(!sending);
        WaitQueue<Offer> line = sending ? senders : receivers;
        for (Offer first = line.first(); first != null; first = line.first()) {
            if (!first.wasFirst) {
                first.wasFirst = true;
                end.divertAfter(MOST_OVERTAKEN - 1);
            }
            if (first.mayBeRoused
                    && !end.hasPassedLimit()
                    && !(opposite.seesStalled(end) && canServe(sending))
                    && first.waiter.hook().maySpin()) {
                if (!first.roused && end.spinners == 0 && canServe(sending)) {
                    rouse(first);
                }
                boolean expected = first.roused || end.spinners > 0;
                if (expected && spins) {
                    opposite.watch(end);
                } else {
                    opposite.stopWatching();
                }
                return expected;
            }
            opposite.stopWatching();
            if (!serveFirst(sending)) {
                return false;
            }
        }
        opposite.stopWatching();
        return true;
    }

    private BufferEnd endOf(boolean sending) {
        return sending ? tail : head;
    }

    private boolean canServe(boolean sending) {
        return sending ? tail.peek() == null : head.peek() != null;
    }

    /** Does the operation of the first in line that still waits. Returns false if the buffer does not allow it. */
    private boolean serveFirst(boolean sending) {
        if (!canServe(sending)) {
            return false;
        }
        if (sending) {
            Object element = takeFromSender();
            if (element != null) {
                tail.put(element);
            }
        } else if (handToReceiver(Objects.requireNonNull(head.peek()))) {
            head.take();
            tombstones.pass();
        }
        return true;
    }

    @Override
    void serveAllLocked() {
        while (receivers.first() != null && serveFirst(false)) {}
        while (senders.first() != null && serveFirst(true)) {}
    }

    @Override
    void answer(Offer offer) {
        lock();
        try {
            offer.roused = false;
            // One that was roused is first for as long as it waits.
            if (offer.waiter.isWaiting()) {
                serveFirst(offer.sending);
            }
        } finally {
            unlock();
        }
    }

    @Override
    boolean rousesPlatformThreads() {
        return true;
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
        Offer first = (outgoing == null ? receivers : senders).first();
        Object result = first != null
                        && first.mayBeRoused
                        && !deadline.hasPassed()
                        && !Thread.currentThread().isVirtual()
                ? spinInPlaceOfLine(outgoing, deadline)
                : spin(outgoing, deadline);
        return result != null ? result : super.await(outgoing, deadline);
    }

    private @Nullable Object spinInPlaceOfLine(@Nullable Object outgoing, Deadline deadline) {
        Headroom.requireTwice();
        BufferEnd end = endOf(outgoing != null);
        countSpinners(end, 1);
        try {
            return spin(outgoing, deadline);
        } finally {
            countSpinners(end, -1);
        }
    }

    /** Never throws, since the caller may hold an element. What was not settled leaves the ends diverted. */
    private void countSpinners(BufferEnd end, int change) {
        lock();
        end.spinners += change;
        try {
            unlock();
        } catch (OutOfMemoryError _) {
            // It has let go, and the channel's next user settles.
        }
    }

    private @Nullable Object spin(@Nullable Object outgoing, Deadline deadline) {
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
        return null;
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
