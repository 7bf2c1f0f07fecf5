package dev.contend.channel;

import dev.contend.internal.Handles;
import dev.contend.internal.Spin;
import dev.contend.internal.SpinPolicy;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The senders' or the receivers' end of a {@link BufferedChannel}: all that they write, on cache lines of its own. */
abstract class BufferEnd extends BufferCursor {
    private static final VarHandle GUARDED = Handles.field(MethodHandles.lookup(), "guarded", boolean.class);
    private static final VarHandle DIVERTED = Handles.field(MethodHandles.lookup(), "diverted", boolean.class);

    /** Lets the guard's holder do a run of operations on a warm cache line, instead of passing it back and forth. */
    private static final int FIRST_BACK_OFF = 16;

    /** Under a microsecond, which is what the batching may add to an element's delay. */
    private static final int LONGEST_STRIDE = 32;

    private volatile boolean guarded;

    /** Whether operations must take the whole channel's lock. Changes only under that lock. */
    private volatile boolean diverted;

    /** At this position the first in line has been overtaken enough. With nobody in line, meeting it does no harm. */
    private int limit = -1;

    /** How many threads spin at this end in place of its line. Changes only under the whole channel's lock. */
    int spinners;

    /** Whether the other end's line is left to a thread that was roused or spins. Changes, like the next two, under the lock. */
    private boolean watching;

    private int watchedSteps;
    private long stalledAt;

    private int stride = 1;
    private int stepsAtLastWait;

    private BufferEnd(Object[] slots) {
        super(slots);
    }

    static BufferEnd at(Object[] slots) {
        return new Padded(slots);
    }

    final void guard() {
        if (!GUARDED.compareAndSet(this, false, true)) {
            guardWithBackOff();
        }
    }

    private void guardWithBackOff() {
        int spent = 0;
        do {
            spent = Spin.pauseForRunner(spent, Math.max(spent, FIRST_BACK_OFF));
        } while (guarded || !GUARDED.compareAndSet(this, false, true));
    }

    final void unguard() {
        try {
            GUARDED.setRelease(this, false);
        } catch (VirtualMachineError _) {
            // As in SpinGuard.unguard.
            guarded = false;
        }
    }

    final boolean isDiverted() {
        return diverted || steps() == limit || isWatchOver();
    }

    /** Diverts this end once the other has stood still for the time of a wake-up. */
    final void watch(BufferEnd other) {
        if (!watching || other.steps() != watchedSteps) {
            stalledAt = System.nanoTime() + SpinPolicy.WAKE_UP_NANOS;
            watchedSteps = other.steps();
            watching = true;
        }
    }

    final void stopWatching() {
        watching = false;
    }

    final boolean seesStalled(BufferEnd other) {
        return other.steps() == watchedSteps && isWatchOver();
    }

    private boolean isWatchOver() {
        return watching && System.nanoTime() - stalledAt > 0;
    }

    /** Diverts the operation that follows so many more. */
    final void divertAfter(int operations) {
        limit = steps() + operations;
    }

    final boolean hasPassedLimit() {
        return steps() - limit > 0;
    }

    final void divert(boolean divert) {
        if (divert == diverted) {
            return;
        }
        try {
            DIVERTED.setRelease(this, divert);
        } catch (VirtualMachineError _) {
            diverted = divert;
        }
    }

    /**
     * How many pauses to leave between looks at the slot. Each look takes the slot's cache line from the other end, so
     * a stream goes faster when this end looks seldom and finds several elements. A single reply, or a buffer that
     * filled up meanwhile, calls for looking sooner. Threads share these fields unsynchronised; they are only a guess.
     */
    final int nextStride(int capacity) {
        int run = steps() - stepsAtLastWait;
        stepsAtLastWait = steps();
        int next = run > 1 && run < capacity ? Math.min(2 * stride, LONGEST_STRIDE) : Math.max(stride / 2, 1);
        stride = next;
        return next;
    }

    @SuppressWarnings("unused")
    private static final class Padded extends BufferEnd {
        private long p0;
        private long p1;
        private long p2;
        private long p3;
        private long p4;
        private long p5;
        private long p6;
        private long p7;

        Padded(Object[] slots) {
            super(slots);
        }
    }
}
