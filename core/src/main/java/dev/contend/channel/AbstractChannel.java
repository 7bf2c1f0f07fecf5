package dev.contend.channel;

import dev.contend.internal.Deadline;
import dev.contend.internal.Headroom;
import dev.contend.internal.Waiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** The methods of {@link Channel} in terms of a {@link Selectable}'s operations, and closing. */
@SuppressWarnings("ReferenceEquality") // CLOSED is a sentinel.
abstract sealed class AbstractChannel<T> extends Selectable implements Channel<T>
        permits RendezvousChannel, BufferedChannel {
    private static final int FIRST_BATCH_ROOM = 16;

    /** Written before {@link #closed}, and only once. */
    private @Nullable Throwable error;

    private volatile boolean closed;

    /** The elements that were given back, newest first. They change under the lock, and no receiver waits beside them. */
    private volatile @Nullable Returned returned;

    AbstractChannel(boolean spins) {
        super(spins);
    }

    @Override
    final @Nullable Object attempt(@Nullable Object outgoing) {
        return outgoing == null ? quickReceive() : quickSend(outgoing);
    }

    /** An attempt that takes the selectable's lock only if it has to. */
    abstract @Nullable Object quickSend(Object element);

    abstract @Nullable Object quickReceive();

    /** An attempt under the lock that leaves the returned elements aside. */
    abstract @Nullable Object transferLocked(@Nullable Object outgoing);

    /** Adds the oldest elements of the buffer to the list. */
    abstract void copyLocked(List<Object> into, int most);

    /** The position of the buffer's oldest element. Returned elements stand before it. */
    abstract int firstPositionLocked();

    abstract boolean removeLocked(Object element, int position);

    abstract int sizeLocked();

    /** Does the operation of every waiter that the buffer allows. */
    void serveAllLocked() {}

    @Override
    final @Nullable Object attemptLocked(@Nullable Object outgoing) {
        Returned first = outgoing == null ? returned : null;
        if (first == null) {
            return transferLocked(outgoing);
        }
        returned = first.next;
        return first.element;
    }

    /** Room for an element that comes back. It is made before the element is taken, so that this cannot fail. */
    static final class Returned {
        private @Nullable Object element;
        private @Nullable Returned next;
    }

    /** Puts a received element back in front, even if the channel is full or closed. */
    final void giveBack(Object element, Returned room) {
        lock();
        try {
            if (!handToReceiver(element)) {
                room.element = element;
                room.next = returned;
                returned = room;
            }
        } finally {
            unlock();
        }
    }

    final boolean hasReturned() {
        return returned != null;
    }

    /** The oldest elements held. Positions count the elements ever sent, and wrap round. */
    record Snapshot(int firstPosition, List<Object> elements) {}

    final Snapshot snapshot(int most) {
        Headroom.require();
        List<Object> elements = new ArrayList<>();
        lock();
        try {
            for (Returned back = returned; back != null && elements.size() < most; back = back.next) {
                elements.add(Objects.requireNonNull(back.element));
            }
            int inFront = elements.size();
            copyLocked(elements, most - inFront);
            return new Snapshot(firstPositionLocked() - inFront, elements);
        } finally {
            unlock();
        }
    }

    /** Removes this very object, which a snapshot saw at {@code position}, and says whether it was still there. */
    final boolean removeSame(Object element, int position) {
        Headroom.require();
        lock();
        try {
            Returned candidates = position - firstPositionLocked() < 0 ? returned : null;
            for (Returned before = null, back = candidates; back != null; before = back, back = back.next) {
                if (back.element == element) {
                    if (before == null) {
                        returned = back.next;
                    } else {
                        before.next = back.next;
                    }
                    return true;
                }
            }
            return removeLocked(element, position);
        } finally {
            unlock();
        }
    }

    @Override
    public final int size() {
        Headroom.require();
        lock();
        try {
            int size = sizeLocked();
            for (Returned back = returned; back != null; back = back.next) {
                size++;
            }
            return size;
        } finally {
            unlock();
        }
    }

    @Override
    public final void send(T element) throws InterruptedException {
        requireElement(element);
        Waiter.checkInterrupt();
        Object result = quickSend(element);
        wasSent(result != null ? result : await(element, Deadline.NEVER));
    }

    @Override
    public final boolean trySend(T element) {
        return wasSent(attempt(requireElement(element)));
    }

    @Override
    public final boolean trySend(T element, Duration timeout) throws InterruptedException {
        return trySend(element, Waiter.nanos(timeout));
    }

    final boolean trySend(T element, long nanos) throws InterruptedException {
        requireElement(element);
        Waiter.checkInterrupt();
        Object result = quickSend(element);
        return wasSent(result != null ? result : await(element, Deadline.after(nanos)));
    }

    @Override
    public final T receive() throws InterruptedException {
        return element(awaitNext());
    }

    @Override
    public final @Nullable T receiveOrNull() throws InterruptedException {
        Object result = awaitNext();
        return isCleanEnd(result) ? null : element(result);
    }

    private Object awaitNext() throws InterruptedException {
        Waiter.checkInterrupt();
        Object result = quickReceive();
        return result != null ? result : Objects.requireNonNull(await(null, Deadline.NEVER));
    }

    @Override
    public final @Nullable T tryReceive() {
        Object result = attempt(null);
        return result == null ? null : element(result);
    }

    @Override
    public final @Nullable T tryReceive(Duration timeout) throws InterruptedException {
        return tryReceive(Waiter.nanos(timeout));
    }

    final @Nullable T tryReceive(long nanos) throws InterruptedException {
        Waiter.checkInterrupt();
        Object result = quickReceive();
        if (result == null) {
            result = await(null, Deadline.after(nanos));
        }
        return result == null ? null : element(result);
    }

    /** Like {@link #tryReceive()}, but takes the end for an empty channel. */
    final @Nullable T poll() {
        Object result = attempt(null);
        return result == null || result == CLOSED ? null : element(result);
    }

    @Override
    public final void sendAll(Collection<? extends T> elements) throws InterruptedException {
        elements.forEach(AbstractChannel::requireElement);
        Waiter.checkInterrupt();
        for (T element : elements) {
            send(element);
        }
    }

    @Override
    public final int sendBatch(List<? extends T> elements) throws InterruptedException {
        return trySendBatch(elements, Long.MAX_VALUE);
    }

    @Override
    public final int trySendBatch(List<? extends T> elements) {
        Iterator<? extends T> batch = elements.iterator();
        return batch.hasNext() && trySend(batch.next()) ? sendAfterFirst(batch) : 0;
    }

    @Override
    public final int trySendBatch(List<? extends T> elements, Duration timeout) throws InterruptedException {
        return trySendBatch(elements, Waiter.nanos(timeout));
    }

    private int trySendBatch(List<? extends T> elements, long nanos) throws InterruptedException {
        Waiter.checkInterrupt();
        Iterator<? extends T> batch = elements.iterator();
        return batch.hasNext() && trySend(batch.next(), nanos) ? sendAfterFirst(batch) : 0;
    }

    private int sendAfterFirst(Iterator<? extends T> batch) {
        int sent = 1;
        for (; batch.hasNext(); sent++) {
            T element = batch.next();
            Object result = element == null ? null : quickSend(element);
            if (result == null || result == CLOSED) {
                break;
            }
        }
        return sent;
    }

    @Override
    public final List<T> receiveBatch(int most) throws InterruptedException {
        return receiveAfterFirst(newBatch(most), receive(), most);
    }

    @Override
    public final List<T> tryReceiveBatch(int most) {
        return receiveAfterFirst(newBatch(most), tryReceive(), most);
    }

    @Override
    public final List<T> tryReceiveBatch(int most, Duration timeout) throws InterruptedException {
        return receiveAfterFirst(newBatch(most), tryReceive(timeout), most);
    }

    @SuppressWarnings("NonApiType") // As below.
    private ArrayList<T> newBatch(int most) {
        if (most < 1) {
            throw new IllegalArgumentException("A batch needs room for at least 1 element, not " + most);
        }
        return new ArrayList<>(Math.min(most, FIRST_BATCH_ROOM));
    }

    /** The list has room for each element before that is taken. */
    @SuppressWarnings("NonApiType") // Only an ArrayList can be told to make room.
    private List<T> receiveAfterFirst(ArrayList<T> batch, @Nullable T first, int most) {
        for (T next = first; next != null; next = batch.size() < most ? poll() : null) {
            batch.add(next);
            try {
                batch.ensureCapacity(Math.min(most, batch.size() + 1));
            } catch (OutOfMemoryError _) {
                break;
            }
        }
        return batch;
    }

    @Override
    public final <R extends @Nullable Object> Branch<R> onReceive(Branch.Handler<? super T, ? extends R> then) {
        Objects.requireNonNull(then, "then");
        return new Branch<R>(this, null, result -> then.handle(element(result)));
    }

    @Override
    public final <R extends @Nullable Object> Branch<R> onReceiveOrEnd(
            Branch.Handler<? super T, ? extends R> then, Branch.Step<? extends R> atEnd) {
        Objects.requireNonNull(then, "then");
        Objects.requireNonNull(atEnd, "atEnd");
        return new Branch<R>(this, null, result -> isCleanEnd(result) ? atEnd.take() : then.handle(element(result)));
    }

    @Override
    public final <R extends @Nullable Object> Branch<R> onSend(T element, Branch.Step<? extends R> then) {
        Objects.requireNonNull(then, "then");
        return new Branch<R>(this, requireElement(element), result -> {
            wasSent(result);
            return then.take();
        });
    }

    @Override
    public final void close() {
        closeWith(null);
    }

    @Override
    public final void close(Throwable error) {
        closeWith(Objects.requireNonNull(error, "The error is null; close() closes without one"));
    }

    private void closeWith(@Nullable Throwable cause) {
        Headroom.require();
        lock();
        try {
            if (!closed) {
                serveAllLocked();
                error = cause;
                closed = true;
            }
            dismiss(senders);
            dismiss(receivers);
        } finally {
            unlock();
        }
    }

    @Override
    public final boolean isClosed() {
        return closed;
    }

    @Override
    public final Iterator<T> iterator() {
        return new ReceivingIterator<>(this);
    }

    @Override
    public final BlockingQueue<T> asQueue() {
        return new QueueView<>(this);
    }

    @Override
    public final String toString() {
        String room = capacity() == Integer.MAX_VALUE ? "unbounded" : "capacity " + capacity();
        return "Channel[" + room + ", size " + size() + (closed ? ", closed]" : "]");
    }

    @SuppressWarnings("unchecked") // Only elements of type T are ever sent.
    final T element(Object result) {
        if (result == CLOSED) {
            throw new ChannelClosedException(error);
        }
        return (T) result;
    }

    private boolean wasSent(@Nullable Object result) {
        if (result == CLOSED) {
            throw new ChannelClosedException(error);
        }
        return result != null;
    }

    private boolean isCleanEnd(Object result) {
        return result == CLOSED && error == null;
    }

    private static Object requireElement(Object element) {
        return Objects.requireNonNull(element, "A channel cannot carry null");
    }
}
