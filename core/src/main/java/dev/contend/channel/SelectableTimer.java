package dev.contend.channel;

import dev.contend.internal.Headroom;
import dev.contend.internal.Waiter;
import org.jspecify.annotations.Nullable;

/**
 * The selectable of a {@link Timer}. The first in line, the leader, parks until the tick is due and then settles the selectable; the
 * others park until they lead. A tick is given under the lock under which the schedule changes, so none is ever on its
 * way, to arrive stale.
 */
final class SelectableTimer extends Selectable {
    static final long ONCE = 0;

    private static final Object TICK = new Object();

    /** About 146 years, which keeps differences of {@link System#nanoTime} from overflowing. */
    private static final long LONGEST = Long.MAX_VALUE / 2;

    private record Schedule(long due, long period) {
        long untilDue() {
            return due - System.nanoTime();
        }

        @Nullable
        Schedule afterTick() {
            return period == ONCE ? null : new Schedule(due + (-untilDue() / period + 1) * period, period);
        }
    }

    private volatile @Nullable Schedule schedule;

    /** Who is known to be watching the clock. */
    private @Nullable Offer leader;

    /** Who is to be told, once the selectable is unlocked, that it leads. */
    private @Nullable Waiter newLeader;

    SelectableTimer() {
        super(true);
    }

    void start(long delay, long period) {
        replace(new Schedule(System.nanoTime() + Math.clamp(delay, 0, LONGEST), Math.min(period, LONGEST)));
    }

    boolean stop() {
        return replace(null) != null;
    }

    private @Nullable Schedule replace(@Nullable Schedule next) {
        Headroom.require();
        lock();
        Schedule old = schedule;
        schedule = next;
        // The leader wakes when the old tick was due and looks again, so only an earlier tick needs it woken now.
        if (next != null && (old == null || next.due - old.due < 0)) {
            leader = null;
        }
        unlock();
        return old;
    }

    @Override
    @Nullable
    Object attemptLocked(@Nullable Object outgoing) {
        Schedule due = dueSchedule();
        if (due == null) {
            return null;
        }
        schedule = due.afterTick();
        return handToReceiver(TICK) ? null : TICK;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An offer is its identity.
    void settle() {
        Schedule due = receivers.first() == null ? null : dueSchedule();
        if (due != null) {
            Schedule next = due.afterTick();
            if (handToReceiver(TICK)) {
                schedule = next;
            }
        }
        Offer first = receivers.first();
        if (first != leader && first != null) {
            newLeader = first.waiter;
        }
        leader = first;
    }

    @Override
    void release() {
        Waiter promoted = newLeader;
        newLeader = null;
        super.release();
        if (promoted != null) {
            promoted.wake();
        }
    }

    private @Nullable Schedule dueSchedule() {
        Schedule current = schedule;
        return current != null && current.untilDue() <= 0 ? current : null;
    }

    @Override
    boolean looksReady(boolean sending) {
        return dueSchedule() != null;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An offer is its identity.
    long parkLimit(Offer offer) {
        Schedule current = schedule;
        if (current != null) {
            offer.waiter.expectTimer();
        }
        if (current == null || receivers.first() != offer) {
            return Waiter.FOR_EVER;
        }
        long left = current.untilDue();
        if (left <= 0) {
            settleNow();
        }
        return Math.max(left, 1);
    }
}
