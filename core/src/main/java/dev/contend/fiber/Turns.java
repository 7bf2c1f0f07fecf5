package dev.contend.fiber;

/** One group's way to run its fibers one at a time, in the order in which they become ready. */
interface Turns {
    Strand newStrand(FiberGroup group, Routine routine);

    /** Readies the group's first strand, from outside. Returns the thread that is the last of the group to end. */
    Thread begin(Strand first);
}
