package dev.contend.channel;

import dev.contend.internal.WaitQueue;
import dev.contend.internal.Waiter;
import org.jspecify.annotations.Nullable;

/** A waiting thread's standing offer to send or receive at one selectable. The offers of a select share their waiter. */
final class Offer extends WaitQueue.Place<Offer> {
    /** The outcome of a wait in which nothing happened, but a channel has closed. */
    private static final int RETRY = 0;

    final Waiter waiter;
    final boolean sending;
    private final int outcome;

    /** What is to be sent, or what was received. The grant publishes it. */
    @Nullable
    Object element;

    /** Links the offers that are over and whose threads are to be woken, so that listing one takes no memory. */
    @Nullable
    Offer nextToWake;

    /** Whether its thread can be told to come and try for itself, as {@link BufferedChannel} explains. */
    boolean mayBeRoused;

    /** Whether it has been told so, and has yet to come. Changes under the lock. */
    volatile boolean roused;

    boolean wasFirst;

    Offer(Waiter waiter, int branch, @Nullable Object outgoing) {
        this.waiter = waiter;
        this.sending = outgoing != null;
        this.outcome = RETRY + 1 + branch;
        this.element = outgoing;
    }

    /** Makes this the offer that happened, unless its wait is over already. */
    boolean accept() {
        return waiter.grant(outcome);
    }

    boolean wasAccepted() {
        return waiter.outcome() == outcome;
    }

    /** Ends the wait with no offer accepted, unless it is over already. */
    boolean askToRetry() {
        return waiter.grant(RETRY);
    }
}
