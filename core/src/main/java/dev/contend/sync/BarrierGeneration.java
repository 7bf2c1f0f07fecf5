package dev.contend.sync;

import dev.contend.internal.Spin;
import dev.contend.internal.WaitCounter;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link ParkingBarrier} from when it is made or reset until it breaks. A phase is named by its end: the
 * number of arrivals, over all phases, that completes it. The count is too wide to wrap round.
 */
final class BarrierGeneration {
    private static final int ARRIVALS = 0;

    /** With an action: the end of the latest phase whose action has returned. */
    private static final int OPENED = 1;

    /** The id of the thread that is running the action. */
    private static final int ACTOR = 2;

    /** Replaces the count, which stays negative however many arrive afterwards. */
    private static final long BROKEN = Long.MIN_VALUE;

    final ParkedParties sleepers = new ParkedParties();

    private final PaddedLongs words = new PaddedLongs(3);
    private final boolean hasAction;

    /** Follows {@link #BROKEN} by a moment, in which no phase counts as decided by it. */
    private volatile @Nullable BreakCause breach;

    /** Phases that end within so many arrivals were complete, and are not affected. Written before the breach. */
    private long arrivalsAtBreak;

    private volatile @Nullable Throwable actionFailure;

    static {
        // Loading a class takes memory, and a party may have to break the barrier for the lack of it.
        var _ = BreakCause.LEFT;
    }

    BarrierGeneration(boolean hasAction) {
        this.hasAction = hasAction;
    }

    /** Returns the number of earlier arrivals. */
    long arrive() {
        long earlier = requireWhole(words.getAndIncrement(ARRIVALS));
        WaitCounter.SIGNALS.count();
        return earlier;
    }

    /** Arrives only if exactly so many have. */
    boolean arriveAfter(long earlier) {
        boolean arrived = words.compareAndSet(ARRIVALS, earlier, earlier + 1);
        if (arrived) {
            WaitCounter.SIGNALS.count();
        }
        return arrived;
    }

    long arrivals() {
        return requireWhole(words.get(ARRIVALS));
    }

    private long requireWhole(long arrivals) {
        if (arrivals < 0) {
            throw broken();
        }
        return arrivals;
    }

    boolean isBroken() {
        return words.get(ARRIVALS) < 0;
    }

    /** Whether the phase has passed or never will. */
    boolean isDecided(long end) {
        long arrivals = words.get(ARRIVALS);
        if (arrivals >= 0) {
            return (hasAction ? words.get(OPENED) : arrivals) >= end;
        }
        return breach != null && (arrivalsAtBreak < end || actionFailure != null || hasPassed(end));
    }

    /** For a phase that is decided. */
    void requirePassed(long end) {
        if (!hasPassed(end)) {
            throw broken();
        }
    }

    private boolean hasPassed(long end) {
        if (hasAction) {
            return words.get(OPENED) >= end;
        }
        // Not from the count, whose cache line the next phase's arrivals may have taken already.
        return breach == null || arrivalsAtBreak >= end;
    }

    void runAction(Runnable action, long end) {
        words.setRelease(ACTOR, Ownership.currentThread());
        try {
            action.run();
        } catch (Throwable failure) {
            actionFailure = failure;
            breakNow(BreakCause.ACTION_FAILED);
            // If it was broken already, the parties of this phase have slept on.
            sleepers.wakeAll();
            throw failure;
        } finally {
            words.setRelease(ACTOR, Ownership.NOBODY);
        }
        // A release store could be overtaken by the look for sleepers that follows, and leave one asleep.
        words.set(OPENED, end);
        WaitCounter.SIGNALS.count();
    }

    void requireOutsideAction() {
        if (hasAction && words.get(ACTOR) == Ownership.currentThread()) {
            throw new IllegalStateException("A barrier's action cannot await that barrier");
        }
    }

    void breakNow(BreakCause reason) {
        breakIfShortOf(Long.MAX_VALUE, reason);
    }

    /** Returns false if all have arrived for the phase, or the barrier was broken already. */
    boolean breakIfShortOf(long end, BreakCause reason) {
        for (long seen = words.get(ARRIVALS); seen >= 0 && seen < end; seen = words.get(ARRIVALS)) {

            if (words.compareAndSet(ARRIVALS, seen, BROKEN)) {
                arrivalsAtBreak = seen;
                breach = reason;
                sleepers.wakeAll();
                return true;
            }
        }
        return false;
    }

    private BarrierBrokenException broken() {
        Throwable failure = actionFailure;
        if (failure != null) {
            return new BarrierBrokenException(BreakCause.ACTION_FAILED, failure);
        }
        BreakCause known = breach;
        for (int spent = 0; known == null; known = breach) {
            spent = Spin.pauseForRunner(spent, 1);
        }
        return new BarrierBrokenException(known, null);
    }

    /** Why a barrier broke. */
    enum BreakCause {
        LEFT("a party left"),
        INTERRUPTED("a party was interrupted"),
        TIMED_OUT("a party timed out"),
        ACTION_FAILED("its action failed");

        final String description;

        BreakCause(String description) {
            this.description = description;
        }
    }
}
