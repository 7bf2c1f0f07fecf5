package dev.contend.protocol.deadlock;

import dev.contend.protocol.Message;
import java.util.List;

/** What a node reports. */
public sealed interface DeadlockEvent extends Message {
    /** The last command is done. */
    record Ready() implements DeadlockEvent {}

    record Requested(Resource lock) implements DeadlockEvent {}

    record Acquired(Resource lock) implements DeadlockEvent {}

    /** The node has let go of a lock, or withdrawn its request for it. */
    record Released(Resource lock) implements DeadlockEvent {}

    /** A lock of this site has a new waiter, or one of its waiters a new holder to wait for. */
    record Blocked(Edge edge) implements DeadlockEvent {}

    /** The detector takes this for a cycle. */
    record Detected(List<Edge> cycle) implements DeadlockEvent {}

    record Committed() implements DeadlockEvent {}

    record Aborted() implements DeadlockEvent {}
}
