package dev.contend.process;

/** Where a process is in its life. Only Contend's own waits show: a process that blocks in the JDK counts as running. */
public enum State {
    /** Made, and not yet given to a scheduler. */
    START,
    /** Could run, and is not running. A thread that the operating system has pre-empted still counts as running. */
    READY,
    /** Running, which includes the brief spin that may come before a wait. */
    RUN,
    /** Waiting for an event: data, a timeout, a free resource or another process. */
    AWAIT,
    /** Suspended until another process wakes it. */
    BLOCKED,
    /** Finished, by returning or by failing. */
    END
}
