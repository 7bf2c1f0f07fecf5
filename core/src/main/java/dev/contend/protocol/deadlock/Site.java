package dev.contend.protocol.deadlock;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import java.util.List;

/**
 * A node that keeps some locks and runs transactions. As it stands it is the ostrich, which ignores deadlock; each other
 * strategy overrides a few of the methods at the end.
 */
class Site implements Node {
    record Request(Transaction transaction, Resource lock) implements Message {}

    record Grant(Transaction transaction, Resource lock) implements Message {}

    record Release(Transaction transaction, Resource lock) implements Message {}

    record Abort(Transaction victim) implements Message {}

    final Context context;
    final LockTable table;
    final RunningTransaction client;

    /** Whether the graph is fixed, and only examined. */
    boolean frozen;

    Site(Context context) {
        this.context = context;
        table = new LockTable(this);
        client = new RunningTransaction(this, context);
    }

    @Override
    public final void command(Message command) {
        switch ((DeadlockCommand) command) {
            case DeadlockCommand.Begin begin -> {
                declare(begin.claim());
                client.begin(begin.transaction());
            }
            case DeadlockCommand.Take take -> client.take(take.transaction(), take.locks());
            case DeadlockCommand.Drop drop -> client.drop(drop.transaction(), drop.locks());
            case DeadlockCommand.Commit commit -> client.end(commit.transaction(), new DeadlockEvent.Committed());
            case DeadlockCommand.Freeze freeze -> {
                frozen = true;
                client.freeze(freeze.transaction(), freeze.edges());
                freeze.edges().stream().filter(client::waitsOn).forEach(this::edgeAdded);
            }
            case DeadlockCommand.Examine _ -> examine();
        }
    }

    @Override
    public void receive(int from, Message message) {
        switch (message) {
            case Request request -> table.request(request.transaction(), request.lock());
            case Grant grant -> client.granted(grant.transaction(), grant.lock());
            case Release release -> table.release(release.transaction(), release.lock());
            case Abort abort -> abort(abort.victim());
            default -> throw new IllegalArgumentException("Unexpected " + message.type());
        }
    }

    /** Does nothing if that attempt is over already. */
    final void abort(Transaction victim) {
        client.end(victim, new DeadlockEvent.Aborted());
    }

    /** The transaction that begins here will take these locks. */
    void declare(List<Resource> claim) {}

    /** The requests by which the transaction here gets these locks. Those of one round are made at once. */
    List<List<Resource>> roundsFor(List<Resource> locks) {
        return List.of(locks);
    }

    /** The transaction here waits no longer. */
    void unblocked() {}

    int managerOf(Resource lock) {
        return lock.site();
    }

    /** Decides whether a free lock of this site goes to the asker now. */
    boolean admit(Transaction asker, Resource lock) {
        return true;
    }

    /** A wait for a lock of this site has begun. */
    void edgeAdded(Edge edge) {}

    void edgeRemoved(Edge edge) {}

    /** Looks for cycles in a frozen graph. */
    void examine() {}
}
