package dev.contend.channel;

import java.time.Duration;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries elements from senders to receivers, first in, first out. Each is received exactly once, and what a thread did
 * before sending it happens-before what another does after receiving it. Null is not an element.
 *
 * <p>{@linkplain #close() Closing} refuses further sends, and those that are still waiting. Receivers get what was
 * sent before, and then reach the channel's <em>end</em>.
 *
 * <p>Threads that have parked are served in the order in which they did. Where there is a buffer, running threads may
 * overtake a platform thread that is first in line, 256 times at most.
 *
 * @param <T> the type of the elements
 */
// Users need not have JSpecify. A lambda takes the overload that may throw, whose type is the more specific.
@SuppressWarnings({"exports", "overloads", "FunctionalInterfaceClash"})
public sealed interface Channel<T> extends Iterable<T>, AutoCloseable permits AbstractChannel {
    /** A channel that holds nothing: a send and a receive wait for each other. */
    static <T> Channel<T> rendezvous() {
        return new RendezvousChannel<>(true);
    }

    /**
     * A channel that holds up to {@code capacity} elements, for which it takes the room at once. With 0 it is a {@link
     * #rendezvous}.
     *
     * @throws IllegalArgumentException if the capacity is negative or over 2<sup>30</sup>
     */
    static <T> Channel<T> buffered(int capacity) {
        return capacity == 0 ? rendezvous() : BufferedChannel.bounded(capacity, true);
    }

    /** A channel whose sends never wait. */
    static <T> Channel<T> unbounded() {
        return BufferedChannel.unbounded(BufferCursor.CHUNK, true);
    }

    /**
     * A {@link #buffered} channel whose name says that it has one sender and one receiver. Nothing depends on that.
     *
     * @throws IllegalArgumentException if the capacity is under 1 or over 2<sup>30</sup>
     */
    static <T> Channel<T> oneToOne(int capacity) {
        return buffered(BufferedChannel.requireCapacity(capacity, 1));
    }

    /**
     * Sends an element, waiting for room or for a receiver.
     *
     * @throws ChannelClosedException if the channel is closed first; the element was not sent
     */
    void send(T element) throws InterruptedException;

    /** Like {@link #send}, but returns false instead of waiting. */
    boolean trySend(T element);

    /** Like {@link #send}, but returns false when the time is up. */
    boolean trySend(T element, Duration timeout) throws InterruptedException;

    /**
     * Receives the oldest element, waiting for one.
     *
     * @throws ChannelClosedException at the channel's end
     */
    T receive() throws InterruptedException;

    /** Like {@link #receive}, but returns null instead of waiting. */
    @Nullable
    T tryReceive();

    /** Like {@link #receive}, but returns null when the time is up. */
    @Nullable
    T tryReceive(Duration timeout) throws InterruptedException;

    /** Like {@link #receive}, but returns null at the end, unless the channel was closed with an error. */
    @Nullable
    T receiveOrNull() throws InterruptedException;

    /**
     * Sends all the elements in order; those of other senders may come between. If one is null, none is sent. If it is
     * interrupted or the channel closes, some may have been sent: use {@link #sendBatch} to know how many.
     */
    void sendAll(Collection<? extends T> elements) throws InterruptedException;

    /**
     * Sends the first element like {@link #send}, and as many of the next as need no waiting. Returns how many were
     * sent; if it throws, none was. It stops before a null, which throws when it comes first.
     */
    int sendBatch(List<? extends T> elements) throws InterruptedException;

    /** Like {@link #sendBatch}, but returns 0 instead of waiting. */
    int trySendBatch(List<? extends T> elements);

    /** Like {@link #sendBatch}, but returns 0 when the time is up. */
    int trySendBatch(List<? extends T> elements, Duration timeout) throws InterruptedException;

    /**
     * Receives one element like {@link #receive}, and as many more as need no waiting, up to {@code most} in all.
     *
     * @throws IllegalArgumentException if {@code most} is under 1
     */
    List<T> receiveBatch(int most) throws InterruptedException;

    /** Like {@link #receiveBatch}, but returns an empty list instead of waiting. */
    List<T> tryReceiveBatch(int most);

    /** Like {@link #receiveBatch}, but returns an empty list when the time is up. */
    List<T> tryReceiveBatch(int most, Duration timeout) throws InterruptedException;

    /** A branch that receives an element and gives it to {@code then}. At the end it throws like {@link #receive}. */
    <R extends @Nullable Object> Branch<R> onReceive(Branch.Handler<? super T, ? extends R> then);

    /** The same, for a function that is at hand. */
    default <R extends @Nullable Object> Branch<R> onReceive(Function<? super T, ? extends R> then) {
        Branch.Handler<T, R> handler = then::apply;
        return this.<R>onReceive(handler);
    }

    /** Like {@link #onReceive}, with nothing to return. */
    default Branch<@Nullable Void> onReceiveDo(Branch.Sink<? super T> then) {
        return this.<@Nullable Void>onReceive(Branch.<T>returningNothing(then));
    }

    /** Like {@link #onReceive}, but runs {@code atEnd} at the end, unless the channel was closed with an error. */
    <R extends @Nullable Object> Branch<R> onReceiveOrEnd(
            Branch.Handler<? super T, ? extends R> then, Branch.Step<? extends R> atEnd);

    /** The same, for a function and a supplier that are at hand. */
    default <R extends @Nullable Object> Branch<R> onReceiveOrEnd(
            Function<? super T, ? extends R> then, Supplier<? extends R> atEnd) {
        Branch.Handler<T, R> handler = then::apply;
        Branch.Step<R> step = atEnd::get;
        return this.<R>onReceiveOrEnd(handler, step);
    }

    /** Like {@link #onReceiveOrEnd}, with nothing to return. */
    default Branch<@Nullable Void> onReceiveOrEndDo(Branch.Sink<? super T> then, Branch.Action atEnd) {
        return this.<@Nullable Void>onReceiveOrEnd(Branch.<T>returningNothing(then), Branch.returningNothing(atEnd));
    }

    /** A branch that sends the element and runs {@code then}. On a closed channel it throws like {@link #send}. */
    <R extends @Nullable Object> Branch<R> onSend(T element, Branch.Step<? extends R> then);

    /** The same, for a supplier that is at hand. */
    default <R extends @Nullable Object> Branch<R> onSend(T element, Supplier<? extends R> then) {
        Branch.Step<R> step = then::get;
        return this.<R>onSend(element, step);
    }

    /** Like {@link #onSend}, with nothing to return. */
    default Branch<@Nullable Void> onSendDo(T element, Branch.Action then) {
        return this.<@Nullable Void>onSend(element, Branch.returningNothing(then));
    }

    /** Closes the channel. Only the first close has an effect, so {@code try}-with-resources ends it cleanly even after a failure. */
    @Override
    void close();

    /** Closes the channel with an error, which becomes the cause of every {@link ChannelClosedException}. */
    void close(Throwable error);

    /** Whether sends are refused. There may still be elements to receive. */
    boolean isClosed();

    /** How many elements the channel holds, not counting those of waiting senders. */
    int size();

    /** How many elements the channel can hold; {@link Integer#MAX_VALUE} if it is unbounded. */
    int capacity();

    /**
     * Receives until the end. {@code hasNext} does the receiving, like {@link #receiveOrNull}; if interrupted it throws
     * {@link CancellationException} and leaves the interrupt set.
     */
    @Override
    Iterator<T> iterator();

    /**
     * This channel as a queue. Adding to a closed one throws {@link ChannelClosedException}, and so does waiting at its
     * end, where {@code poll()} returns null. The queue's iterator shows a snapshot and receives nothing.
     * An element that {@code drainTo}'s target refuses goes back to the front,
     * even if another receiver has seen the end meanwhile.
     *
     * <p>To the workers of a {@link java.util.concurrent.ThreadPoolExecutor} the end looks like an empty queue, so they
     * idle until the pool is shut down. Were they to fail, the pool would replace them for ever.
     */
    BlockingQueue<T> asQueue();
}
