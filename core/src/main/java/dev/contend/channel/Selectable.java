package dev.contend.channel;

import dev.contend.internal.Deadline;
import dev.contend.internal.Headroom;
import dev.contend.internal.Rouser;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.WaitQueue;
import dev.contend.internal.Waiter;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A channel, a timer or an event, as a waiting thread or a select sees it.
 *
 * <p>An operation is named by what goes out: an element for a send, null for a receive. Its result is the element that
 * moved, {@link #CLOSED}, or null if it would have to wait.
 *
 * <p>A thread that must wait leaves an {@link Offer} in line, under the lock under which its last attempt failed. A
 * partner completes the operation for it, by one compare-and-set on the offer's {@link Waiter}. A timeout, an interrupt
 * and the other branches of a select compete for the same field, so exactly one of them wins. The thread withdraws
 * the offers that lost before it returns.
 */
abstract class Selectable implements Rouser {
    static final Object CLOSED = new Object();

    private static final AtomicLong CREATED = new AtomicLong();

    /** A select locks its selectables in this order, so that two selects cannot deadlock. */
    final long rank = CREATED.getAndIncrement();

    final WaitQueue<Offer> senders = new WaitQueue<>();
    final WaitQueue<Offer> receivers = new WaitQueue<>();
    final boolean spins;

    /** The offers whose threads are to be woken once the selectable is unlocked. */
    private @Nullable Offer toWake;

    /** Apart from those, since its offer stays in line and may join the next holder's list. */
    private @Nullable Waiter toRouse;

    /** Made when first needed. A race makes two, of which one is soon forgotten. */
    private @Nullable SpinPolicy selectPolicy;

    Selectable(boolean spins) {
        this.spins = spins;
    }

    abstract @Nullable Object attemptLocked(@Nullable Object outgoing);

    /** A hint that writes nothing. It may be wrong either way, but not for long. */
    abstract boolean looksReady(boolean sending);

    @Nullable
    Object attempt(@Nullable Object outgoing) {
        Headroom.require();
        return lockAndAttempt(outgoing);
    }

    final @Nullable Object lockAndAttempt(@Nullable Object outgoing) {
        lock();
        try {
            return attemptLocked(outgoing);
        } finally {
            unlock();
        }
    }

    /** Takes a spin lock, so no user's code may run before {@link #unlock}. */
    void lock() {
        senders.guard();
    }

    /** Lets go of the lock, and leaves the partners that were served asleep. */
    void release() {
        senders.unguard();
    }

    /** Serves the waiters that the work under the lock has made ready. */
    void settle() {}

    final void unlock() {
        try {
            settle();
        } finally {
            Offer sleeper = toWake;
            if (sleeper != null) {
                toWake = null;
            }
            Waiter roused = toRouse;
            if (roused != null) {
                toRouse = null;
            }
            release();
            if (roused != null) {
                roused.wake();
            }
            for (; sleeper != null; sleeper = sleeper.nextToWake) {
                sleeper.waiter.wake();
            }
        }
    }

    @Override
    public final void settleNow() {
        lock();
        unlock();
    }

    boolean rousesPlatformThreads() {
        return false;
    }

    /** Under the lock, has the thread of an offer that stays in line call {@link #answer}. Once for each holding. */
    final void rouse(Offer offer) {
        offer.roused = true;
        toRouse = offer.waiter;
    }

    void answer(Offer offer) {}

    /** Gives a partner the chance to accept an offer before its thread parks. */
    void spinOnOffer(Waiter waiter) {}

    /** Looks at the clock for a waiting thread, and returns how long it may park before looking again. */
    long parkLimit(Offer offer) {
        return Waiter.FOR_EVER;
    }

    /** Kept here, since many selects are used once and would learn nothing. */
    final SpinPolicy selectPolicy() {
        SpinPolicy spinPolicy = selectPolicy;
        if (spinPolicy == null) {
            spinPolicy = SpinPolicy.forPartner(spins);
            selectPolicy = spinPolicy;
        }
        return spinPolicy;
    }

    /** Does the operation, waiting if need be. Returns null if the time ran out. */
    @Nullable
    Object await(@Nullable Object outgoing, Deadline deadline) throws InterruptedException {
        Headroom.require();
        while (!deadline.hasPassed()) {
            Waiter waiter = deadline.newWaiter(this);
            Offer offer = new Offer(waiter, 0, outgoing);
            // A virtual thread is cheap to wake, and may have no carrier on which to answer.
            offer.mayBeRoused = rousesPlatformThreads() && !waiter.isVirtual();
            Object result = attemptOrEnqueue(offer);
            if (result != null) {
                return result;
            }
            spinOnOffer(waiter);
            while (waiter.isWaiting()) {
                try {
                    waiter.parkAtMost(parkLimit(offer));
                    if (offer.roused && waiter.isWaiting()) {
                        answer(offer);
                    }
                } catch (VirtualMachineError thrown) {
                    waiter.fail(thrown);
                }
            }
            if (offer.wasAccepted()) {
                waiter.finish();
                return offer.element;
            }
            withdraw(offer);
            waiter.finishInterruptibly();
        }
        return attempt(outgoing);
    }

    private @Nullable Object attemptOrEnqueue(Offer offer) {
        lock();
        try {
            Object result = attemptLocked(offer.element);
            if (result == null) {
                lineOf(offer).addLast(offer);
            }
            return result;
        } finally {
            unlock();
        }
    }

    final void withdraw(Offer offer) {
        lock();
        try {
            lineOf(offer).remove(offer);
        } finally {
            unlock();
        }
    }

    final WaitQueue<Offer> lineOf(Offer offer) {
        return offer.sending ? senders : receivers;
    }

    /** Under the lock, gives the element to the first receiver that still waits, if there is one. */
    final boolean handToReceiver(Object element) {
        Offer receiver = acceptFirst(element);
        if (receiver != null) {
            wakeIfParked(receiver);
        }
        return receiver != null;
    }

    /** Under the lock, takes the element of the first sender that still waits, if there is one. */
    final @Nullable Object takeFromSender() {
        Offer sender = acceptFirst(null);
        if (sender == null) {
            return null;
        }
        wakeIfParked(sender);
        return sender.element;
    }

    /** Under the lock, completes the operation with the first partner that still waits. The caller must wake it. */
    final @Nullable Offer acceptFirst(@Nullable Object outgoing) {
        WaitQueue<Offer> partners = outgoing == null ? senders : receivers;
        for (Offer offer = partners.poll(); offer != null; offer = partners.poll()) {
            if (outgoing != null) {
                offer.element = outgoing;
            }
            if (offer.accept()) {
                return offer;
            }
        }
        return null;
    }

    /** Under the lock, makes everyone in a line try again. */
    final void dismiss(WaitQueue<Offer> line) {
        for (Offer offer = line.poll(); offer != null; offer = line.poll()) {
            if (offer.askToRetry()) {
                wakeIfParked(offer);
            }
        }
    }

    /** A thread that is not parked will see its grant before it parks. */
    private void wakeIfParked(Offer granted) {
        if (granted.waiter.isParked()) {
            granted.nextToWake = toWake;
            toWake = granted;
        }
    }
}
