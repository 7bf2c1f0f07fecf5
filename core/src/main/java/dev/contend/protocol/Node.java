package dev.contend.protocol;

/**
 * One member's part in an algorithm: a deterministic state machine. The network calls one method at a time, and none
 * may block. A node that crashes loses its state, and comes back as a new instance.
 */
public interface Node {
    /** Comes first, when the network starts. A constructor must not use its context for more than ids. */
    default void start() {}

    /** Comes first instead of {@link #start}, in a node that is back from a crash. */
    default void recover() {}

    /** A request from the node's own application. */
    void command(Message command);

    void receive(int from, Message message);

    /** The {@linkplain Context#setTimer timer} has run out. */
    default void timeout() {}

    /** A message from {@link Context#sendOrReturn} did not reach its node. */
    default void returned(int to, Message message) {}

    /** A node that this one {@linkplain Context#watch watches} is dead or cut off. */
    default void suspect(int node) {}
}
