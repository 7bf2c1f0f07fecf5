package dev.contend.fiber;

import dev.contend.internal.Waiter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group's live fibers, oldest first. Only the fiber that has the turn uses it. */
final class Roster {
    private @Nullable Strand first;
    private @Nullable Strand last;
    private long enrolled;
    private int size;
    private int coroutines;

    void add(Strand strand) {
        strand.number = ++enrolled;
        strand.previous = last;
        if (last == null) {
            first = strand;
        } else {
            last.next = strand;
        }
        last = strand;
        size++;
        coroutines += strand.coroutine ? 1 : 0;
    }

    void remove(Strand strand) {
        Strand before = strand.previous;
        Strand after = strand.next;
        if (before == null) {
            first = after;
        } else {
            before.next = after;
        }
        if (after == null) {
            last = before;
        } else {
            after.previous = before;
        }
        strand.previous = null;
        strand.next = null;
        size--;
        coroutines -= strand.coroutine ? 1 : 0;
    }

    int size() {
        return size;
    }

    @Nullable
    Strand oldest() {
        return first;
    }

    boolean hasOnlyCoroutines() {
        return coroutines == size;
    }

    /** A copy, since on the group's own carrier others may run whenever the caller blocks in the JDK. */
    List<Strand> strands() {
        List<Strand> all = new ArrayList<>();
        for (Strand strand = first; strand != null; strand = strand.next) {
            all.add(strand);
        }
        return all;
    }

    /** Every fiber but the coroutines at rest, with its wait, if none of those waits ends by itself. Else nothing. */
    List<Wait> endlessWaits() {
        List<Wait> waits = new ArrayList<>();
        for (Strand strand = first; strand != null; strand = strand.next) {
            Waiter waiter = strand.waiter;
            if (waiter == null || !waiter.isWaiting() || waiter.endsByItself()) {
                return List.of();
            }
            if (!(waiter.blocker() instanceof Coroutine<?, ?>)) {
                waits.add(new Wait(strand.thread(), waiter));
            }
        }
        return waits;
    }

    record Wait(Thread thread, Waiter waiter) {}
}
