package dev.contend.protocol.deadlock;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A site's lock manager: who holds each lock, and who waits for it, first come first served. */
final class LockTable {
    private final Site site;
    private final Map<Resource, Transaction> holders = new HashMap<>();
    private final Map<Resource, Set<Transaction>> queues = new HashMap<>();

    LockTable(Site site) {
        this.site = site;
    }

    @Nullable
    Transaction holderOf(Resource lock) {
        return holders.get(lock);
    }

    void request(Transaction asker, Resource lock) {
        queue(lock).add(asker);
        Transaction holder = holders.get(lock);
        if (holder == null) {
            offer(lock);
        } else {
            block(new Edge(asker, lock, holder));
        }
    }

    /** Takes back a lock, or a request that has not been granted. */
    void release(Transaction leaver, Resource lock) {
        Transaction holder = holders.get(lock);
        if (leaver.equals(holder)) {
            holders.remove(lock);
            queue(lock).forEach(waiter -> site.edgeRemoved(new Edge(waiter, lock, leaver)));
            offer(lock);
        } else if (queue(lock).remove(leaver) && holder != null) {
            site.edgeRemoved(new Edge(leaver, lock, holder));
        }
    }

    /** Gives a lock, if it is free, to the first waiter that may have it. The others then wait for that one. */
    void offer(Resource lock) {
        if (holders.containsKey(lock)) {
            return;
        }
        Set<Transaction> queue = queue(lock);
        for (Transaction next : queue) {
            if (site.admit(next, lock)) {
                queue.remove(next);
                holders.put(lock, next);
                site.context.send(next.node(), new Site.Grant(next, lock));
                queue.forEach(waiter -> block(new Edge(waiter, lock, next)));
                return;
            }
        }
    }

    private void block(Edge edge) {
        site.context.report(new DeadlockEvent.Blocked(edge));
        site.edgeAdded(edge);
    }

    private Set<Transaction> queue(Resource lock) {
        return queues.computeIfAbsent(lock, _ -> new LinkedHashSet<>());
    }
}
