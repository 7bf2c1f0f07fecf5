package dev.contend.protocol.deadlock;

import dev.contend.protocol.Message;
import java.util.List;

/** What an application asks of its node. Each waits for {@link DeadlockEvent.Ready} from the one before. */
public sealed interface DeadlockCommand extends Message {
    /** Starts a transaction, which declares all the locks that it will take. */
    record Begin(Transaction transaction, List<Resource> claim) implements DeadlockCommand {}

    /** Asks for these locks at once, and blocks until it has them all. */
    record Take(Transaction transaction, List<Resource> locks) implements DeadlockCommand {}

    record Drop(Transaction transaction, List<Resource> locks) implements DeadlockCommand {}

    /** Releases all that is still held. */
    record Commit(Transaction transaction) implements DeadlockCommand {}

    /** Puts the node into a fixed graph, given its own edges in and out. From then on it aborts nobody. */
    record Freeze(Transaction transaction, List<Edge> edges) implements DeadlockCommand {}

    /** Looks for cycles in the fixed graph. */
    record Examine() implements DeadlockCommand {}
}
