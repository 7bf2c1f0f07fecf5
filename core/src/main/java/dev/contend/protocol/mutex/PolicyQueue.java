package dev.contend.protocol.mutex;

import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A coordinator's queue, whose head is whom a {@link SchedulingPolicy} chooses. */
final class PolicyQueue extends AbstractQueue<Integer> {
    private final SchedulingPolicy policy;
    private final List<Integer> waiting = new ArrayList<>();

    PolicyQueue(SchedulingPolicy policy) {
        this.policy = policy;
    }

    @Override
    public boolean offer(Integer node) {
        return waiting.add(node);
    }

    @Override
    public @Nullable Integer poll() {
        if (waiting.isEmpty()) {
            return null;
        }
        Integer chosen = policy.choose(List.copyOf(waiting));
        if (!waiting.remove(/* element */ chosen)) {
            throw new IllegalStateException("the policy chose node " + chosen + ", but those that wait are " + waiting);
        }
        return chosen;
    }

    @Override
    public Integer peek() {
        throw new UnsupportedOperationException("Asking a policy may change it");
    }

    @Override
    public Iterator<Integer> iterator() {
        return waiting.iterator();
    }

    @Override
    public int size() {
        return waiting.size();
    }
}
