package dev.contend.protocol.deadlock;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Dijkstra's banker, at node N, keeps all the locks, and grants one only if all transactions can still finish in some
 * order. With one unit of each resource, that fails just when the grant closes a cycle of "may yet need a lock held by".
 */
final class Banker extends Site {
    record Declare(List<Resource> claim) implements Message {}

    /** The locks that each node's transaction has declared and not yet been granted. */
    private final Map<Integer, Set<Resource>> needs = new HashMap<>();

    /** For a held lock, the free ones that were refused for a cycle through it. */
    private final Map<Resource, Set<Resource>> refusedFor = new HashMap<>();

    Banker(Context context) {
        super(context);
    }

    @Override
    int managerOf(Resource lock) {
        return context.nodes();
    }

    @Override
    void declare(List<Resource> claim) {
        context.send(context.nodes(), new Declare(claim));
    }

    @Override
    public void receive(int from, Message message) {
        if (message instanceof Declare declare) {
            needs.put(from, new LinkedHashSet<>(declare.claim()));
            return;
        }
        super.receive(from, message);
        if (message instanceof Release release) {
            Set<Resource> refused = refusedFor.remove(release.lock());
            if (refused != null) {
                refused.forEach(table::offer);
            }
        }
    }

    @Override
    boolean admit(Transaction asker, Resource lock) {
        List<Need> cycle = BreadthFirstSearch.shortest(
                asker.node(),
                this::unmetNeeds,
                Need::holder,
                need -> needsOf(need.holder()).contains(lock));
        for (Need need : cycle) {
            refusedFor.computeIfAbsent(need.lock(), _ -> new LinkedHashSet<>()).add(lock);
        }
        if (cycle.isEmpty()) {
            needsOf(asker.node()).remove(lock);
        }
        return cycle.isEmpty();
    }

    private record Need(Resource lock, int holder) {}

    private List<Need> unmetNeeds(int node) {
        List<Need> unmet = new ArrayList<>();
        for (Resource lock : needsOf(node)) {
            Transaction holder = table.holderOf(lock);
            if (holder != null) {
                unmet.add(new Need(lock, holder.node()));
            }
        }
        return unmet;
    }

    private Set<Resource> needsOf(int node) {
        return needs.computeIfAbsent(node, _ -> new LinkedHashSet<>());
    }
}
