package dev.contend.internal;

import java.time.Duration;

/** The time left of a wait that may take several waiters. Without a limit it never reads the clock. */
public final class Deadline {
    public static final Deadline NEVER = new Deadline(false, 0);
    private static final Deadline NOW = new Deadline(true, 0);

    private final boolean limited;
    private final long nanos;
    private final long began;

    private Deadline(boolean limited, long nanos) {
        this.limited = limited;
        this.nanos = nanos;
        this.began = nanos > 0 ? System.nanoTime() : 0;
    }

    public static Deadline after(long nanos) {
        if (nanos == Long.MAX_VALUE) {
            return NEVER;
        }
        return nanos > 0 ? new Deadline(true, nanos) : NOW;
    }

    public static Deadline after(Duration timeout) {
        return after(Waiter.nanos(timeout));
    }

    /** Only for one that {@linkplain #isLimited is limited}. */
    public Duration remaining() {
        return Duration.ofNanos(left());
    }

    public boolean isLimited() {
        return limited;
    }

    public boolean hasPassed() {
        return limited && left() <= 0;
    }

    public Waiter newWaiter(Object blocker) {
        return new Waiter(blocker, limited ? Waiter.Kind.TIMED : Waiter.Kind.INTERRUPTIBLE, left());
    }

    private long left() {
        return nanos > 0 ? nanos - (System.nanoTime() - began) : 0;
    }
}
