package dev.contend.protocol.deadlock;

import dev.contend.protocol.Context;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The transaction that runs at a site, one at a time: what it holds, and what it waits for. */
final class RunningTransaction {
    private final Site site;
    private final Context context;

    /** Asked for and not yet released, whether granted or not. */
    private final Set<Resource> asked = new LinkedHashSet<>();

    private final Set<Resource> awaited = new HashSet<>();

    /** What the current command has yet to ask for, each round once the one before is granted. */
    private final Queue<List<Resource>> rounds = new ArrayDeque<>();

    private @Nullable Transaction current;

    RunningTransaction(Site site, Context context) {
        this.site = site;
        this.context = context;
    }

    boolean runs(Transaction transaction) {
        return transaction.equals(current);
    }

    /** Whether this is the edge's waiter, and still waits. */
    boolean waitsOn(Edge edge) {
        return runs(edge.waiter()) && awaited.contains(edge.lock());
    }

    /** Whether this is the edge's holder, and has not let go. The grant may still be on its way. */
    boolean holdsUp(Edge edge) {
        return runs(edge.holder()) && asked.contains(edge.lock());
    }

    void begin(Transaction transaction) {
        current = transaction;
        context.report(new DeadlockEvent.Ready());
    }

    void freeze(Transaction transaction, List<Edge> edges) {
        current = transaction;
        for (Edge edge : edges) {
            asked.add(edge.lock());
            if (runs(edge.waiter())) {
                awaited.add(edge.lock());
            }
        }
    }

    void take(Transaction transaction, List<Resource> locks) {
        if (runs(transaction)) {
            rounds.addAll(site.roundsFor(locks));
            nextRound(transaction);
        }
    }

    void granted(Transaction transaction, Resource lock) {
        if (runs(transaction) && awaited.remove(lock)) {
            context.report(new DeadlockEvent.Acquired(lock));
            if (awaited.isEmpty()) {
                site.unblocked();
                nextRound(transaction);
            }
        }
    }

    private void nextRound(Transaction transaction) {
        if (rounds.isEmpty()) {
            context.report(new DeadlockEvent.Ready());
            return;
        }
        for (Resource lock : rounds.remove()) {
            asked.add(lock);
            awaited.add(lock);
            context.report(new DeadlockEvent.Requested(lock));
            context.send(site.managerOf(lock), new Site.Request(transaction, lock));
        }
    }

    void drop(Transaction transaction, List<Resource> locks) {
        if (runs(transaction)) {
            release(transaction, locks);
            context.report(new DeadlockEvent.Ready());
        }
    }

    /** Commits or aborts. Only the transaction itself gives up its locks, so it has stopped before they move on. */
    void end(Transaction transaction, DeadlockEvent outcome) {
        if (runs(transaction)) {
            current = null;
            rounds.clear();
            awaited.clear();
            site.unblocked();
            release(transaction, List.copyOf(asked));
            context.report(outcome);
        }
    }

    private void release(Transaction transaction, List<Resource> locks) {
        for (Resource lock : locks) {
            asked.remove(lock);
            context.report(new DeadlockEvent.Released(lock));
            context.send(site.managerOf(lock), new Site.Release(transaction, lock));
        }
    }
}
