package dev.contend.protocol;

/** All that a node can know and do. It may use it only while the network is calling it. */
public interface Context {
    /** This node's id, from 1 to {@link #nodes}. */
    int id();

    int nodes();

    /** Sends a message. One to the node itself is not counted, cannot be lost, and arrives after the current call. Others may come first. */
    void send(int to, Message message);

    /** Like {@link #send}, but if the receiver is dead or cut off the network notices, and {@link Node#returned} follows. */
    void sendOrReturn(int to, Message message);

    /** Sends to every other node. */
    default void broadcast(Message message) {
        for (int to = 1; to <= nodes(); to++) {
            if (to != id()) {
                send(to, message);
            }
        }
    }

    /**
     * Sets the node's one timer, replacing any earlier setting. {@link Node#timeout} follows once a message could have
     * made this many hops at the slowest, and a little more.
     */
    void setTimer(int hops);

    void cancelTimer();

    /** Asks for one call of {@link Node#suspect} when that node is dead or cut off, which it may be already. */
    void watch(int node);

    /** Tells the node's own application. */
    void report(Message event);

    /** Writes a caption beside the node in a diagram, and does nothing else. */
    default void note(Message caption) {}
}
