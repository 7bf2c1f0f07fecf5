package dev.contend.simulation;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import java.util.Map;
import java.util.Optional;

/**
 * One run's workload and its checker, which sees every node's reports in their true order. The network makes one call at
 * a time, {@link #newNode} aside, so an experiment needs no locks. Each instance is used once.
 */
public interface Experiment {
    int nodes();

    /** Makes a node, at the start or after a crash. */
    Node newNode(Context context);

    /** Gives the first commands. They reach the nodes after {@link Node#start}, and before anything that sends. */
    void begin(Network network);

    /** Called from within the node's {@link Context#report}. */
    void reported(int node, Message event);

    /** No message is in flight, no timer is set and no command is pending. Unless this gives one, the run may end. */
    default void quiet() {}

    /** Not called for a node that is dead from the start. */
    default void crashed(int node) {}

    default void recovered(int node) {}

    /** The run is over: the last chance to find a violation. */
    void end(EndReason ending);

    /** What messages are counted for, such as {@code entry}. */
    String unit();

    /** How many of those were completed. */
    long completed();

    /** What theory expects for each, if it says anything about this workload. */
    Optional<Formula> formula();

    /** The results for a reader, in order, by names such as {@code entries}: numbers, text and lists of them. */
    Map<String, Object> findings();
}
