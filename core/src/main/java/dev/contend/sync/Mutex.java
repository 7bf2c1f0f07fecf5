package dev.contend.sync;

import java.util.concurrent.locks.Lock;

/**
 * Locks for platform and virtual threads, with every operation of {@link Lock}, conditions included.
 *
 * <p>They are not reentrant. Locking in any form by the owner, and unlocking, awaiting or signalling by anyone else,
 * throw {@link IllegalMonitorStateException} and change nothing.
 *
 * <p>A wait that times out or is interrupted does not get the lock and leaves nothing behind. If the lock arrives
 * first, the call succeeds and the interrupt stays set. A waiter spins briefly at most, and then parks.
 */
public final class Mutex {
    private Mutex() {}

    /**
     * Returns a new mutex built for throughput. Arriving threads may overtake waiting ones, but a waiter that has been
     * first in line for about a millisecond is next, provided that it can run.
     */
    public static Lock create() {
        return new BargingMutex();
    }

    /** Returns a new mutex that is first come, first served. Not even {@link Lock#tryLock()} overtakes a waiter. */
    public static Lock fair() {
        return new FairMutex();
    }

    /** Returns a new lock for data that is mostly read. */
    public static ReadWriteMutex readWrite() {
        return new ReadWriteMutex(BargingPolicy.SPIN_NANOS);
    }
}
