package dev.contend.network.deadlock;

import dev.contend.network.experiment.Ending;
import dev.contend.protocol.deadlock.Event;

/** The part of an experiment that gives the commands. It is made when the run begins. */
interface Workload {
    void begin();

    /** The checker has seen the event already. */
    default void reported(int node, Event event) {}

    default void crashed(int node) {}

    default void recovered(int node) {}

    void quiet();

    void end(Ending ending);
}
