package dev.contend.parallel;

import dev.contend.internal.Hook;
import java.util.function.BooleanSupplier;

/**
 * Keeps a platform thread that has just worked awake for a little longer. Workers finish apart, and the next run often
 * follows, by a small part of a run's length. Parking in that gap would add a wake-up to the run.
 */
final class Vigil {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** The time awake is at most the time worked over this. */
    private static final int SHARE = 2;

    /** Beside a longer gap a wake-up hardly counts. */
    private static final long LONGEST_NANOS = 1_000_000;

    private Vigil() {}

    /** Returns once {@code ready} is true, or it is time to park. */
    static void keep(int workers, long workedNanos, Runnable pause, BooleanSupplier ready) {
        Thread self = Thread.currentThread();
        if (workers > CORES || self.isVirtual() || !Hook.current().mayLinger()) {
            return;
        }
        long deadline = System.nanoTime() + Math.min(workedNanos / SHARE, LONGEST_NANOS);
        while (!ready.getAsBoolean() && !self.isInterrupted() && System.nanoTime() - deadline < 0) {
            pause.run();
        }
    }
}
