package dev.contend.simulation.deadlock;

import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.simulation.EndReason;

/** The part of an experiment that gives the commands. It is made when the run begins. */
interface DeadlockWorkload {
    void begin();

    /** The checker has seen the event already. */
    default void reported(int node, DeadlockEvent event) {}

    default void crashed(int node) {}

    default void recovered(int node) {}

    void quiet();

    void end(EndReason ending);
}
