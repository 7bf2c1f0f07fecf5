package dev.contend.suites.ipc;

import java.io.IOException;
import java.util.List;

/** A partner that answers a {@link RequestDriver}, and the way to it. The partner is idle between turns. */
interface Route {
    void turn(RequestDriver driver, long nanos) throws IOException, InterruptedException;

    /** The processes in which the two run. */
    List<ProcessHandle> processes();

    /** Ends the partner, and throws if it failed. */
    void close() throws IOException, InterruptedException;
}
