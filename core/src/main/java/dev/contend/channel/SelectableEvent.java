package dev.contend.channel;

import dev.contend.internal.EventAccess;
import dev.contend.internal.Waiter;
import dev.contend.sync.Event;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Event} as selects see it. Those in line all came in one round, between two sets, and go on when that round is
 * over. So a reset that follows at once holds none of them back, and a set never wakes those who came after a reset.
 */
@SuppressWarnings("ReferenceEquality") // A round is its identity.
final class SelectableEvent extends Selectable implements Runnable {
    private static final Object SET = new Object();

    private final Event event;
    private @Nullable Object round;

    private SelectableEvent(Event event) {
        super(true);
        this.event = event;
    }

    static Selectable of(Event event) {
        Objects.requireNonNull(event, "The event is null");
        return (Selectable) EventAccess.get().listener(event, () -> new SelectableEvent(event));
    }

    /** The event has been set. */
    @Override
    public void run() {
        settleNow();
    }

    @Override
    @Nullable
    Object attemptLocked(@Nullable Object outgoing) {
        settle();
        // Read before the event is, so that a set between the two ends the round of a caller that goes on to wait.
        if (receivers.first() == null) {
            round = EventAccess.get().round(event);
        }
        return event.isSet() ? SET : null;
    }

    @Override
    void settle() {
        while (receivers.first() != null
                && (event.isSet() || round != EventAccess.get().round(event))) {
            handToReceiver(SET);
        }
    }

    @Override
    boolean looksReady(boolean sending) {
        return event.isSet();
    }

    @Override
    long parkLimit(Offer offer) {
        long left = EventAccess.get().untilDue(event);
        if (left <= 0) {
            settleNow();
        } else if (left != Waiter.FOR_EVER) {
            offer.waiter.expectTimer();
        }
        return Math.max(left, 1);
    }
}
