package dev.contend.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A spin lock for a few instructions, during which its holder wakes nobody and never waits. A holder lets go in a
 * {@code finally} and allocates before it changes anything, and its operation has begun by asking for {@link Headroom}.
 */
public class SpinGuard {
    private static final VarHandle GUARDED = Handles.field(MethodHandles.lookup(), "guarded", boolean.class);

    private volatile boolean guarded;

    public final void guard() {
        int spent = 0;
        while (guarded || !GUARDED.compareAndSet(this, false, true)) {
            spent = Spin.pauseForRunner(spent, 1);
        }
    }

    public final void unguard() {
        try {
            GUARDED.setRelease(this, false);
        } catch (VirtualMachineError _) {
            // A handle takes memory at its first use.
            guarded = false;
        }
    }
}
