package dev.contend.fiber;

/** One group's way to run its fibers one at a time, in the order in which they become ready. */
interface GroupScheduler {
    FiberState newFiberState(FiberGroup group, Routine routine);

    /** Readies the group's first fiber, from outside. Returns the thread that is the last of the group to end. */
    Thread begin(FiberState first);
}
