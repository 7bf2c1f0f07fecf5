package dev.contend.suites.async;

/** One worker's operations, each of one transfer or more. It knows what is to be moved next, but not how. */
interface Errand {
    /** Takes the count of the last transfer. True if that ended an operation, which is then verified and the next set up. */
    boolean advance(int bytes);
}
