package dev.contend.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A line of waiters, doubly linked so that a cancelled one leaves at once from anywhere in it.
 *
 * <p>Changes need exclusion: either the queue's own {@link #guard}, or a lock that all its users hold anyway.
 * {@link #first} needs neither.
 *
 * @param <P> a {@link Waiter}, or something that holds one together with what it waits for
 */
public final class WaitQueue<P extends WaitQueue.Place<P>> extends SpinGuard {
    /** What stands in one queue at a time. */
    public abstract static class Place<P extends Place<P>> {
        @Nullable
        P previous;

        @Nullable
        P next;
    }

    private static final VarHandle FIRST = Handles.field(MethodHandles.lookup(), "first", Place.class);

    private volatile @Nullable P first;
    private @Nullable P last;

    public @Nullable P first() {
        return first;
    }

    /** Takes the guard. */
    public @Nullable P guardAndPeekLast() {
        guard();
        P place = last;
        unguard();
        return place;
    }

    @SuppressWarnings("ReferenceEquality") // A place is its identity.
    public boolean isOnly(P place) {
        return first == place && last == place;
    }

    public void addFirst(P place) {
        P after = first;
        join(place, after);
        join(null, place);
    }

    public void addLast(P place) {
        join(last, place);
        join(place, null);
    }

    /** Removes and returns the first, if there is one. */
    public @Nullable P poll() {
        P place = first;
        if (place != null) {
            remove(place);
        }
        return place;
    }

    /** Removes a place that is in this queue or in none. */
    @SuppressWarnings("ReferenceEquality") // A place is its identity.
    public void remove(P place) {

        if (place.previous != null || first == place) {
            join(place.previous, place.next);
            place.previous = null;
            place.next = null;
        }
    }

    /** Like {@link #poll}, for a caller that does not hold the guard. */
    public @Nullable P guardAndPoll() {
        guard();
        try {
            return poll();
        } finally {
            unguard();
        }
    }

    /** Like {@link #remove}, for a caller that does not hold the guard. */
    public void guardAndRemove(P place) {
        guard();
        try {
            remove(place);
        } finally {
            unguard();
        }
    }

    private void join(@Nullable P before, @Nullable P after) {
        if (after == null) {
            last = before;
        } else {
            after.previous = before;
        }
        if (before == null) {
            try {
                FIRST.setRelease(this, after);
            } catch (VirtualMachineError _) {
                // As in unguard. Half a link would corrupt the line.
                first = after;
            }
        } else {
            before.next = after;
        }
    }
}
