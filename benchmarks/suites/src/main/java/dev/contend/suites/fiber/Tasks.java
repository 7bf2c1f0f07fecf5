package dev.contend.suites.fiber;

import dev.contend.suites.fiber.Switching.Switcher;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** Fibers, or what a peer has in their place. The parent of the tasks is one of their kind, and asks {@code again}. */
interface Tasks extends Switcher {
    /** In each round, starts the tasks and joins them. */
    void create(int tasks, IntConsumer body, BooleanSupplier again) throws InterruptedException;

    /** The same, but each task arrives, waits at a gate and leaves. The parent gives way until it may open the gate. */
    void park(int tasks, Runnable arrive, BooleanSupplier mayOpen, IntConsumer leave, BooleanSupplier again)
            throws InterruptedException;
}
