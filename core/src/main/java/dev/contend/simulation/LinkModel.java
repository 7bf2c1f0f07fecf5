package dev.contend.simulation;

import java.util.List;
import java.util.SplittableRandom;

/** Decides when a message arrives, and whether. */
final class LinkModel {
    private final NetworkConditions conditions;
    private final SplittableRandom random;
    private final List<Fault.Partition> partitions;
    private final boolean alike;
    private final boolean needOrdering;

    LinkModel(NetworkConditions conditions, SplittableRandom random) {
        this.conditions = conditions;
        this.random = random;
        partitions = conditions.faults().stream()
                .filter(Fault.Partition.class::isInstance)
                .map(Fault.Partition.class::cast)
                .toList();
        alike = conditions.links().isEmpty();
        needOrdering = !conditions.reorder() && !(alike && conditions.delay() instanceof Delay.Constant);
    }

    long arrival(int from, FifoArrivalTimes earlier, int to, long now) {
        Delay delay = alike
                ? conditions.delay()
                : conditions.links().getOrDefault(new NetworkConditions.Link(from, to), conditions.delay());
        long due = now + delay.draw(random);
        return needOrdering ? earlier.inOrder(to, due, now) : due;
    }

    boolean loses() {
        return conditions.loss() > 0 && random.nextDouble() < conditions.loss();
    }

    boolean isCut(int from, int to, long now) {
        return !partitions.isEmpty() && partitions.stream().anyMatch(partition -> partition.separates(from, to, now));
    }
}
