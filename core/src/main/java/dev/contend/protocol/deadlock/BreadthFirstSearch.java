package dev.contend.protocol.deadlock;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Breadth-first search, which touches only what its start can reach. */
final class BreadthFirstSearch {
    private BreadthFirstSearch() {}

    private record Trail<E>(E last, @Nullable Trail<E> before) {}

    /** The edges of a shortest path from {@code start} whose last edge is a {@code goal}, or none. */
    static <V, E> List<E> shortest(
            V start, Function<V, Collection<E>> edgesFrom, Function<E, V> target, Predicate<E> goal) {
        Set<V> seen = new HashSet<>(Set.of(start));
        Queue<Trail<E>> trails = new ArrayDeque<>();
        edgesFrom.apply(start).forEach(edge -> trails.add(new Trail<>(edge, null)));
        while (!trails.isEmpty()) {
            Trail<E> trail = trails.remove();
            if (goal.test(trail.last())) {
                List<E> backwards = new ArrayList<>();
                for (Trail<E> step = trail; step != null; step = step.before()) {
                    backwards.add(step.last());
                }
                return List.copyOf(backwards.reversed());
            }
            V next = target.apply(trail.last());
            if (seen.add(next)) {
                edgesFrom.apply(next).forEach(edge -> trails.add(new Trail<>(edge, trail)));
            }
        }
        return List.of();
    }
}
