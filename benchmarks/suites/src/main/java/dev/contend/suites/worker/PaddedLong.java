package dev.contend.suites.worker;

import java.util.concurrent.atomic.AtomicLongArray;

/** A number with 128 bytes to itself on either side, since processors fetch cache lines in pairs. */
public final class PaddedLong {
    private static final int MIDDLE = 16;

    private final AtomicLongArray slots = new AtomicLongArray(2 * MIDDLE + 1);

    public long get() {
        return slots.getAcquire(MIDDLE);
    }

    /** Costs no fence. */
    public void set(long value) {
        slots.setRelease(MIDDLE, value);
    }
}
