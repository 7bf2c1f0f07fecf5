package dev.contend.suites.mutex;

import java.util.function.BooleanSupplier;

/** A lock as the workload sees it. It takes the section as a callback, since {@code synchronized} needs that. */
interface LockAdapter {
    void write(Runnable section);

    /** Runs a section that changes nothing, and returns its answer. An optimistic lock may run it more than once. */
    boolean read(BooleanSupplier section);
}
