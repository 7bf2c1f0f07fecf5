package dev.contend.sync;

import dev.contend.sync.BarrierGeneration.BreakCause;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the handles of one textbook barrier share, whatever its algorithm.
 *
 * <p>A break names its phase. A party may leave while others are still on their way out of the previous one, and those
 * must pass. Only one phase can ever be named, since no party gets beyond a phase at which another has not arrived.
 */
final class SpinBarrierState {
    private record Break(
            long phase, BreakCause breach, @Nullable Throwable cause) {}

    final int parties;

    private final @Nullable Runnable action;
    private final AtomicReference<@Nullable Break> broke = new AtomicReference<>();

    SpinBarrierState(int parties, @Nullable Runnable action) {
        this.parties = ParkingBarrier.requireParties(parties);
        this.action = action;
    }

    void runAction(long phase) {
        if (action != null) {
            try {
                action.run();
            } catch (Throwable failure) {
                broke.set(new Break(phase, BreakCause.ACTION_FAILED, failure));
                throw failure;
            }
        }
    }

    void breakAt(long phase, BreakCause breach) {
        broke.compareAndSet(null, new Break(phase, breach, null));
    }

    boolean isBroken() {
        return broke.get() != null;
    }

    void requireWhole(long phase) {
        Break known = broke.get();
        if (known != null && known.phase <= phase) {
            throw new BarrierBrokenException(known.breach, known.cause);
        }
    }
}
