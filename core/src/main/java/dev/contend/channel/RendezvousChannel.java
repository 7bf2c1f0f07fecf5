package dev.contend.channel;

import dev.contend.internal.Deadline;
import dev.contend.internal.Headroom;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.Waiter;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A channel that holds nothing: whoever comes second completes the exchange for both.
 *
 * <p>While spinning pays, threads meet at the {@link ExchangeSlot} and leave the lines alone. A sender there is not yet in
 * line, so nobody has to notice it, and it must watch the line of receivers itself.
 */
final class RendezvousChannel<T> extends AbstractChannel<T> {
    private final ExchangeSlot exchangeSlot = ExchangeSlot.create();
    private final SpinPolicy atExchangeSlot;
    private final SpinPolicy inLine;

    RendezvousChannel(boolean spins) {
        super(spins);
        atExchangeSlot = SpinPolicy.forPartner(spins);
        inLine = SpinPolicy.forPartner(spins);
    }

    @Override
    @Nullable
    Object quickSend(Object element) {
        Headroom.require();
        return looksReady(true) ? meet(element) : null;
    }

    @Override
    @Nullable
    Object quickReceive() {
        Headroom.require();
        if (hasReturned()) {
            return lockAndAttempt(null);
        }
        return senders.first() != null || isClosed() ? meet(null) : takeFromExchangeSlot();
    }

    /** Like {@link #lockAndAttempt}, less its list of threads to wake: there is one at most, and none once closed. */
    private @Nullable Object meet(@Nullable Object outgoing) {
        Offer partner;
        lock();
        try {
            partner = acceptFirst(outgoing);
        } finally {
            release();
        }
        if (partner == null) {
            return isClosed() ? CLOSED : null;
        }
        partner.waiter.wake();
        return partner.element;
    }

    @Override
    @Nullable
    Object transferLocked(@Nullable Object outgoing) {
        if (isClosed()) {
            return CLOSED;
        }
        if (outgoing == null) {
            return takeFromSender();
        }
        return handToReceiver(outgoing) ? outgoing : null;
    }

    /** The checks come after the ticket is read, so at some moment of that visit the channel was open and nobody in line. */
    private @Nullable Object takeFromExchangeSlot() {
        long ticket = exchangeSlot.ticket();
        return ticket == ExchangeSlot.NO_TICKET || isClosed() || senders.first() != null || receivers.first() != null
                ? null
                : exchangeSlot.take(ticket);
    }

    @Override
    boolean looksReady(boolean sending) {
        return (sending ? receivers : senders).first() != null
                || isClosed()
                || (!sending && (exchangeSlot.ticket() != ExchangeSlot.NO_TICKET || hasReturned()));
    }

    @Override
    @Nullable
    Object await(@Nullable Object outgoing, Deadline deadline) throws InterruptedException {
        Object result = null;
        if (!deadline.hasPassed()) {
            if (outgoing != null) {
                result = new Visit(outgoing).pay();
            } else if (atExchangeSlot.spinUntil(() -> looksReady(false))) {
                result = quickReceive();
            }
        }
        return result != null ? result : super.await(outgoing, deadline);
    }

    /** A sender's time at the exchange slot. It offers at its first look, and so not at all where spinning does not pay. */
    private final class Visit implements BooleanSupplier {
        private final Object element;
        private long ticket = ExchangeSlot.NO_TICKET;

        Visit(Object element) {
            this.element = element;
        }

        @Nullable
        Object pay() {
            try {
                atExchangeSlot.spinUntil(this);
            } catch (VirtualMachineError _) {
                // The element must not stay held out. Waiting in line meets the error again if it lasts.
            }
            return ticket != ExchangeSlot.NO_TICKET && exchangeSlot.take(ticket) == null ? element : null;
        }

        @Override
        public boolean getAsBoolean() {
            if (ticket == ExchangeSlot.NO_TICKET) {
                ticket = exchangeSlot.offer(element);
            } else if (exchangeSlot.ticket() != ticket) {
                return true;
            }
            return looksReady(true);
        }
    }

    /** A virtual thread's park costs less than an exchange through the lines across cores. */
    @Override
    void spinOnOffer(Waiter waiter) {
        if (!Thread.currentThread().isVirtual()) {
            waiter.spin(inLine);
        }
    }

    @Override
    void copyLocked(List<Object> into, int most) {}

    @Override
    int firstPositionLocked() {
        return 0;
    }

    @Override
    boolean removeLocked(Object element, int position) {
        return false;
    }

    @Override
    int sizeLocked() {
        return 0;
    }

    @Override
    public int capacity() {
        return 0;
    }
}
