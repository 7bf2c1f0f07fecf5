package dev.contend.channel;

import dev.contend.internal.CacheLinePadding;
import dev.contend.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Where one spinning sender of a rendezvous holds out its element. Handing it over here moves one cache line, where an
 * {@link Offer} moves several.
 *
 * <p>The state counts up through free, filling, offered, emptying and free again, so each value is one visit's own. The
 * step from offered to emptying is a compare-and-set, which decides between a receiver and the sender's giving up.
 */
abstract class ExchangeSlot extends CacheLinePadding {
    /** What {@link #offer} returns if the exchange slot is taken. */
    static final long NO_TICKET = 0;

    private static final int PHASE = 3;
    private static final int FREE = 0;
    private static final int OFFERED = 2;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", long.class);

    private volatile long state;
    private @Nullable Object element;

    private ExchangeSlot() {}

    static ExchangeSlot create() {
        return new Padded();
    }

    /** Holds out the element and returns the visit's ticket. */
    final long offer(Object outgoing) {
        long seen = state;
        if ((seen & PHASE) != FREE || !STATE.compareAndSet(this, seen, seen + 1)) {
            return NO_TICKET;
        }
        element = outgoing;
        advanceTo(seen + OFFERED);
        return seen + OFFERED;
    }

    /** The ticket of the element that is held out now. */
    final long ticket() {
        long seen = state;
        return (seen & PHASE) == OFFERED ? seen : NO_TICKET;
    }

    /** Takes that visit's element, unless someone else has. */
    final @Nullable Object take(long ticket) {
        if (state != ticket || !STATE.compareAndSet(this, ticket, ticket + 1)) {
            return null;
        }
        Object taken = element;
        element = null;
        advanceTo(ticket + 2);
        return taken;
    }

    private void advanceTo(long next) {
        try {
            STATE.setRelease(this, next);
        } catch (VirtualMachineError _) {
            // As in SpinGuard.unguard.
            state = next;
        }
    }

    @SuppressWarnings("unused")
    private static final class Padded extends ExchangeSlot {
        private long p0;
        private long p1;
        private long p2;
        private long p3;
        private long p4;
        private long p5;
        private long p6;
    }
}
