package dev.contend.sync;

import dev.contend.sync.BarrierGeneration.BreakCause;
import org.jspecify.annotations.Nullable;

/**
 * Tells a party that its phase of a {@link Barrier} will never end. The message says why. If the barrier's action
 * failed, the cause is what it threw.
 */
public final class BarrierBrokenException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    BarrierBrokenException(BreakCause breach, @Nullable Throwable cause) {
        super("The barrier is broken: " + breach.description, cause);
    }
}
