package dev.contend.parallel;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reduces the results of partitions in their order, whatever the order in which they come. They are the leaves of a
 * binary tree, and whoever reaches a node second combines its children, so the workers share this work too.
 */
final class Combiner<R> {
    /** So many leaves are a worker's share by default, and fill a cache line. */
    private static final int GROUP = 16;

    /** With more, workers are far apart anyway. */
    private static final int MOST_SPACED = 1 << 14;

    private final int partitions;
    private final BinaryOperator<R> reducer;

    /** The result of each finished subtree, at its first leaf. */
    private final AtomicReferenceArray<@Nullable R> results;

    /** Whether one child of a node is finished, at the first leaf of its right child. */
    private final AtomicIntegerArray reached;

    Combiner(int partitions, BinaryOperator<R> reducer) {
        this.partitions = partitions;
        this.reducer = reducer;
        results = new AtomicReferenceArray<>(slot(partitions));
        reached = new AtomicIntegerArray(slot(partitions));
    }

    void add(int partition, R result) {
        results.setPlain(slot(partition), result);
        for (long width = 1; width < partitions; width *= 2) {
            int left = (int) (partition & -(2 * width));
            if (left + width < partitions) {
                int right = (int) (left + width);
                if (reached.getAndSet(slot(right), 1) == 0) {
                    return;
                }
                results.setPlain(slot(left), reducer.apply(take(left), take(right)));
            }
        }
    }

    /** Call once, when every partition has been added. */
    Optional<R> result() {
        return partitions == 0 ? Optional.empty() : Optional.of(take(0));
    }

    private R take(int leaf) {
        R result = results.getPlain(slot(leaf));
        results.setPlain(slot(leaf), null);
        return Objects.requireNonNull(result, "An element or a reduction is null");
    }

    /** Leaves a cache line free before each group, or workers would take lines from each other at every partition. */
    private int slot(int leaf) {
        return partitions > MOST_SPACED ? leaf : leaf + (leaf / GROUP + 1) * GROUP;
    }
}
