package dev.contend.suites.process;

import java.util.List;

/** A way to run jobs all at once and wait for them. */
interface Construct extends AutoCloseable {
    /** The job that does so. Whatever can be prepared is prepared here, outside the timing. */
    Job parallel(List<Job> members);

    /** The same, for a job that will itself be a member. */
    default Job nested(List<Job> members) {
        return parallel(members);
    }

    /** Ends any threads that were kept for the next run. */
    @Override
    default void close() {}
}
