package dev.contend.ipc;

import dev.contend.channel.Channel;
import dev.contend.channel.ChannelClosedException;
import dev.contend.internal.Deadline;
import dev.contend.internal.Failures;
import dev.contend.internal.Waiter;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One end of a two-way channel between two processes of one user. One {@linkplain #open opens} it and hands its {@link
 * #address} to the other, which {@linkplain #join joins} it. Until then, sends and receives wait.
 *
 * <p>It reads like a {@link Channel}. Elements are copies, and arrive in order. Any number of threads and fibers may use
 * an end, and a wait stops only its own. A call that times out or is interrupted has had no effect; if the element was
 * on its way first, the send succeeds and the interrupt stays set.
 *
 * <p>When one end closes, the other receives what was sent and then reaches the channel's <em>end</em>. The cause of its
 * {@link ChannelClosedException} is null after an orderly close, a {@link PeerDiedException} if the peer died, and
 * another {@link IOException} if the peer closed with an error or a frame was corrupt.
 *
 * @param <T> the type of the elements
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class IpcChannel<T> implements Iterable<T>, AutoCloseable {
    private final Endpoint end;
    private final Codec<T> codec;
    private final EndpointWaiters senders;
    private final EndpointWaiters receivers;

    private IpcChannel(Endpoint end, Codec<T> codec) {
        this.end = end;
        this.codec = codec;
        senders = new EndpointWaiters(end.signal(), () -> end.ifConnected(Wire::ringOnRoom));
        receivers = new EndpointWaiters(end.signal(), () -> end.ifConnected(Wire::ringOnInput));
    }

    /** Opens a channel for one other process to join, and returns at once. */
    public static <T> IpcChannel<T> open(Transport transport, Codec<T> codec) {
        Objects.requireNonNull(transport, "The transport is null");
        Objects.requireNonNull(codec, "The codec is null");
        return new IpcChannel<>(Endpoint.open(transport), codec);
    }

    /**
     * Becomes the other end of the channel with this address.
     *
     * @throws UncheckedIOException if it is closed or has been joined, or its process has ended
     */
    public static <T> IpcChannel<T> join(String address, Codec<T> codec) throws InterruptedException {
        Objects.requireNonNull(codec, "The codec is null");
        return new IpcChannel<>(Endpoint.join(address), codec);
    }

    /** What {@link #join} needs. It is no secret, since it names a file that only this user can reach. */
    public String address() {
        return end.address();
    }

    Transport transport() {
        return end.transport();
    }

    /**
     * Sends an element, waiting for room.
     *
     * @throws ChannelClosedException if either end is known to be closed; the element was not sent
     * @throws IllegalArgumentException if it is longer than the transport {@linkplain Transport#maxBytes allows}
     */
    public void send(T element) throws InterruptedException {
        send(element, Deadline.NEVER);
    }

    /** Like {@link #send}, but returns false when the time is up. */
    public boolean trySend(T element, Duration timeout) throws InterruptedException {
        return send(element, Deadline.after(timeout));
    }

    /** Like {@link #send}, but returns false instead of waiting. */
    public boolean trySend(T element) {
        FrameWriter.Parcel outgoing = pack(element);
        if (!offer(outgoing)) {
            return false;
        }
        if (writer().owes(outgoing)) {
            writer().payLater(outgoing, senders);
        }
        return true;
    }

    private boolean send(T element, Deadline deadline) throws InterruptedException {
        Waiter.checkInterrupt();
        FrameWriter.Parcel outgoing = pack(element);
        if (!offer(outgoing) && !senders.await(() -> offer(outgoing), deadline)) {
            return false;
        }
        if (writer().owes(outgoing)) {
            sendTheRest(outgoing, deadline);
        }
        return true;
    }

    private void sendTheRest(FrameWriter.Parcel outgoing, Deadline deadline) {
        try {
            senders.awaitAtOnce(() -> isClosed() || writer().pay(outgoing), deadline);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        if (writer().owes(outgoing)) {
            CloseReason refusal = end.refusal();
            if (refusal != null && end.closedHere() == null) {
                throw refusal.exception();
            }
            writer().payLater(outgoing, senders);
        }
    }

    private FrameWriter.Parcel pack(T element) {
        byte[] bytes = codec.encode(Objects.requireNonNull(element, "Null is not an element"));
        if (Objects.requireNonNull(bytes, "The codec encoded an element as null").length
                > transport().maxBytes()) {
            throw new IllegalArgumentException("The element has " + bytes.length + " bytes, and " + transport()
                    + " carries " + transport().maxBytes() + " at most");
        }
        return new FrameWriter.Parcel(bytes);
    }

    private boolean offer(FrameWriter.Parcel outgoing) {
        CloseReason refusal = end.refusal();
        if (refusal != null) {
            throw refusal.exception();
        }
        return end.connection() != null && writer().offer(outgoing);
    }

    private FrameWriter writer() {
        return Objects.requireNonNull(end.connection()).writer();
    }

    /**
     * Receives the oldest element, waiting for one. If the codec throws, that element is gone and the channel goes on.
     *
     * @throws ChannelClosedException at the channel's end, or if this end is closed
     */
    public T receive() throws InterruptedException {
        return Objects.requireNonNull(receive(Deadline.NEVER).element(true));
    }

    /** Like {@link #receive}, but returns null when the time is up. */
    public @Nullable T tryReceive(Duration timeout) throws InterruptedException {
        return receive(Deadline.after(timeout)).element(true);
    }

    /** Like {@link #receive}, but returns null instead of waiting. */
    public @Nullable T tryReceive() {
        var receipt = new Receipt();
        receipt.getAsBoolean();
        return receipt.element(true);
    }

    /** Like {@link #receive}, but returns null at the end, unless that came with an error. */
    public @Nullable T receiveOrNull() throws InterruptedException {
        return receive(Deadline.NEVER).element(false);
    }

    private Receipt receive(Deadline deadline) throws InterruptedException {
        Waiter.checkInterrupt();
        var receipt = new Receipt();
        if (!receipt.getAsBoolean()) {
            receivers.await(receipt, deadline);
        }
        return receipt;
    }

    /** One call's attempts to get an element or find the end. */
    private final class Receipt implements BooleanSupplier {
        private byte @Nullable [] bytes;
        private @Nullable CloseReason ending;

        @Override
        public boolean getAsBoolean() {
            IpcConnection connection = end.connection();
            ending = end.closedHere();
            if (ending == null && connection != null) {
                try {
                    bytes = connection.reader().poll();
                    ending = connection.reader().end();
                } catch (StreamCorruptedException e) {
                    close(e);
                    ending = end.closedHere();
                }
            }
            return bytes != null || ending != null;
        }

        @Nullable
        T element(boolean orderlyEndThrows) {
            if (bytes != null) {
                return Objects.requireNonNull(codec.decode(bytes), "The codec decoded an element as null");
            }
            if (ending != null && (orderlyEndThrows || ending.error() != null)) {
                throw ending.exception();
            }
            return null;
        }
    }

    /** How many of the peer's elements are known not to have arrived. After the peer's close and the end, that is all. */
    public long lost() {
        IpcConnection connection = end.connection();
        return connection == null ? 0 : connection.reader().lost();
    }

    /** Whether sends are refused. There may still be elements to receive. */
    public boolean isClosed() {
        return end.refusal() != null;
    }

    /** Closes both directions, without waiting. The peer still gets what was sent, and this end gets nothing more. */
    @Override
    public void close() {
        end.close(CloseReason.ORDERLY);
    }

    /** Closes with an error, of which the peer gets the class and message as text. Only the first close has an effect. */
    public void close(Throwable error) {
        end.close(new CloseReason(Objects.requireNonNull(error, "The error is null")));
    }

    /** Receives until the end, like {@link Channel#iterator}. */
    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            private @Nullable T next;

            @Override
            public boolean hasNext() {
                try {
                    next = next == null ? receiveOrNull() : next;
                    return next != null;
                } catch (InterruptedException e) {
                    throw Failures.cancellation("Interrupted while receiving", e);
                }
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException("The channel has ended");
                }
                T element = Objects.requireNonNull(next);
                next = null;
                return element;
            }
        };
    }
}
