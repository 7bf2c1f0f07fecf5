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
    private final BinaryOperator<R> reducer;

    /** The result of each finished subtree, at its first leaf. */
    private final AtomicReferenceArray<@Nullable R> results;

    /** Whether one child of a node is finished, at the first leaf of its right child. */
    private final AtomicIntegerArray reached;

    Combiner(int partitions, BinaryOperator<R> reducer) {
        this.reducer = reducer;
        results = new AtomicReferenceArray<>(partitions);
        reached = new AtomicIntegerArray(partitions);
    }

    void add(int partition, R result) {
        results.setPlain(partition, result);
        for (long width = 1; width < results.length(); width *= 2) {
            int left = (int) (partition & -(2 * width));
            if (left + width < results.length()) {
                int right = (int) (left + width);
                if (reached.getAndSet(right, 1) == 0) {
                    return;
                }
                results.setPlain(left, reducer.apply(take(left), take(right)));
            }
        }
    }

    /** Call once, when every partition has been added. */
    Optional<R> result() {
        return results.length() == 0 ? Optional.empty() : Optional.of(take(0));
    }

    private R take(int leaf) {
        R result = results.getPlain(leaf);
        results.setPlain(leaf, null);
        return Objects.requireNonNull(result, "An element or a reduction is null");
    }
}
