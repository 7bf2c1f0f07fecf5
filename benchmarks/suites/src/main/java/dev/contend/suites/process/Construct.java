package dev.contend.suites.process;

import java.util.List;

/** A way to run jobs all at once and wait for them. */
interface Construct extends AutoCloseable {
    /** The job that does so. Whatever can be prepared is prepared here, outside the timing. */
    RepeatableProcess parallel(List<RepeatableProcess> members);

    /** The same, for a job that will itself be a member. */
    default RepeatableProcess nested(List<RepeatableProcess> members) {
        return parallel(members);
    }

    /** Ends any threads that were kept for the next run. */
    @Override
    default void close() {}

    /** A process, which may be run again once it has ended. */
    interface RepeatableProcess {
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
}
