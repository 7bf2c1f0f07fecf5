package dev.contend.suites.process;

/** A process, which may be run again once it has ended. */
interface Job {
    void run() throws InterruptedException;

    /** For a library whose tasks cannot throw a checked exception. */
    default void runUnchecked() {
        try {
            run();
        } catch (InterruptedException e) {
            throw new IllegalStateException("nobody interrupts a member", e);
        }
    }
}
