package dev.contend.fiber;

import dev.contend.internal.Waiter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group's live fibers, oldest first. Only the fiber that has the turn uses it. */
final class FiberList {
    private @Nullable FiberState first;
    private @Nullable FiberState last;
    private long enrolled;
    private int size;
    private int coroutines;

    void add(FiberState fiberState) {
        fiberState.number = ++enrolled;
        fiberState.previous = last;
        if (last == null) {
            first = fiberState;
        } else {
            last.next = fiberState;
        }
        last = fiberState;
        size++;
        coroutines += fiberState.coroutine ? 1 : 0;
    }

    void remove(FiberState fiberState) {
        FiberState before = fiberState.previous;
        FiberState after = fiberState.next;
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
        fiberState.previous = null;
        fiberState.next = null;
        size--;
        coroutines -= fiberState.coroutine ? 1 : 0;
    }

    int size() {
        return size;
    }

    @Nullable
    FiberState oldest() {
        return first;
    }

    boolean hasOnlyCoroutines() {
        return coroutines == size;
    }

    /** A copy, since on the group's own carrier others may run whenever the caller blocks in the JDK. */
    List<FiberState> fiberStates() {
        List<FiberState> all = new ArrayList<>();
        for (FiberState fiberState = first; fiberState != null; fiberState = fiberState.next) {
            all.add(fiberState);
        }
        return all;
    }

    /** Every fiber but the coroutines at rest, with its wait, if none of those waits ends by itself. Else nothing. */
    List<Wait> endlessWaits() {
        List<Wait> waits = new ArrayList<>();
        for (FiberState fiberState = first; fiberState != null; fiberState = fiberState.next) {
            Waiter waiter = fiberState.waiter;
            if (waiter == null || !waiter.isWaiting() || waiter.endsByItself()) {
                return List.of();
            }
            if (!(waiter.blocker() instanceof Coroutine<?, ?>)) {
                waits.add(new Wait(fiberState.thread(), waiter));
            }
        }
        return waits;
    }

    record Wait(Thread thread, Waiter waiter) {}
}
