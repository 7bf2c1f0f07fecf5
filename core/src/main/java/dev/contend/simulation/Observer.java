package dev.contend.simulation;

import dev.contend.protocol.Message;

/** Sees what happens in a simulation, in order, as a diagram needs to. Times are ticks. */
public interface Observer {
    Observer NONE = new Observer() {};

    /** What became of a message. */
    enum Fate {
        DELIVERED,
        LOST,
        RECEIVER_DEAD,
        CUT_OFF,
        /** The run ended first. */
        IN_FLIGHT
    }

    /** A message between two nodes, at the time at which it arrived or would have. */
    default void message(int from, int to, Message message, long sent, long due, Fate fate) {}

    default void reported(int node, Message event, long time) {}

    /** A caption, from the node itself or from the checker. */
    default void noted(int node, Message caption, long time) {}

    default void timedOut(int node, long time) {}

    /** The time is {@link Fault#FROM_THE_START} for a node that never started. */
    default void crashed(int node, long time) {}

    default void recovered(int node, long time) {}

    default void violated(Violation violation) {}
}
