package dev.contend.protocol.deadlock;

import dev.contend.protocol.Message;
import java.util.List;

/** What a node reports. */
public sealed interface Event extends Message {
    /** The last command is done. */
    record Ready() implements Event {}

    record Requested(Resource lock) implements Event {}

    record Acquired(Resource lock) implements Event {}

    /** The node has let go of a lock, or withdrawn its request for it. */
    record Released(Resource lock) implements Event {}

    /** A lock of this site has a new waiter, or one of its waiters a new holder to wait for. */
    record Blocked(Edge edge) implements Event {}

    /** The detector takes this for a cycle. */
    record Detected(List<Edge> cycle) implements Event {}

    record Committed() implements Event {}

    record Aborted() implements Event {}
}
