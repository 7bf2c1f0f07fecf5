package dev.contend.fiber;

import org.jspecify.annotations.Nullable;

/** The fibers that wait for their turn. They are linked through themselves, so that joining takes no memory. */
final class RunQueue<S extends FiberState> {
    private @Nullable S first;
    private @Nullable S last;

    boolean isEmpty() {
        return first == null;
    }

    void addLast(S fiberState) {
        if (last == null) {
            first = fiberState;
        } else {
            last.nextReady = fiberState;
        }
        last = fiberState;
    }

    @SuppressWarnings("unchecked") // Only addLast links them.
    @Nullable
    S pollFirst() {
        S fiberState = first;
        if (fiberState != null) {
            first = (S) fiberState.nextReady;
            fiberState.nextReady = null;
            if (first == null) {
                last = null;
            }
        }
        return fiberState;
    }
}
