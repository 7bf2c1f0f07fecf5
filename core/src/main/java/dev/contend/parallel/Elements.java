package dev.contend.parallel;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * The elements at one point of a running chain. Each is computed when it is asked for, so any number of maps and the
 * reduction after them make one pass and store nothing in between.
 */
final class Elements<T> {
    private interface Source<T> {
        T get(int index, int worker) throws Exception;
    }

    private interface Fold<R> {
        R over(int from, int to, int worker) throws Exception;
    }

    private final Workers workers;
    private final Cuts cuts;
    private final Source<T> source;

    /** Null while they have yet to be computed. */
    private final @Nullable List<T> stored;

    private Elements(Workers workers, Cuts cuts, Source<T> source, @Nullable List<T> stored) {
        this.workers = workers;
        this.cuts = cuts;
        this.source = source;
        this.stored = stored;
    }

    static <T> Elements<T> of(List<T> data, Workers workers, Partitioning partitioning) {
        return of(data, workers, partitioning.cut(data.size(), workers.count()));
    }

    private static <T> Elements<T> of(List<T> data, Workers workers, Cuts cuts) {
        return new Elements<>(
                workers, cuts, (index, _) -> Objects.requireNonNull(data.get(index), "An element is null"), data);
    }

    <R> Elements<R> map(IndexedMapper<? super T, ? extends R> mapper) {
        Source<T> input = source;
        return new Elements<>(
                workers,
                cuts,
                (index, worker) -> Objects.requireNonNull(
                        mapper.apply(input.get(index, worker), index, worker), "A mapped element is null"),
                null);
    }

    <R> Elements<R> mapPartitions(Mapper<? super Partition<T>, ? extends R> mapper, Partitioning partitioning)
            throws InterruptedException {
        List<T> all = toList();
        Cuts parts = partitioning.cut(all.size(), workers.count());
        Source<R> results = (part, worker) ->
                mapper.apply(new Partition<>(all.subList(parts.from(part), parts.to(part)), parts.from(part), worker));
        return new Elements<>(workers, Cuts.every(1, parts.count()), results, null);
    }

    /** The same elements, all computed. */
    Elements<T> computed() throws InterruptedException {
        return stored == null ? of(toList(), workers, cuts) : this;
    }

    List<T> toList() throws InterruptedException {
        if (stored != null) {
            return Collections.unmodifiableList(stored);
        }
        @SuppressWarnings("unchecked") // The array is seen only through the list.
        T[] all = (T[]) new Object[cuts.size()];
        workers.run(cuts.count(), (partition, worker) -> {
            for (int i = cuts.from(partition), to = cuts.to(partition); i < to; i++) {
                all[i] = source.get(i, worker);
            }
        });
        return Collections.unmodifiableList(Arrays.asList(all));
    }

    Optional<T> reduce(BinaryOperator<T> reducer) throws InterruptedException {
        return combine(reducer, (from, to, worker) -> {
            T result = source.get(from, worker);
            for (int i = from + 1; i < to; i++) {
                result = reducer.apply(result, source.get(i, worker));
            }
            return result;
        });
    }

    Optional<Long> reduceToLong(ToLongFunction<? super T> mapper, LongBinaryOperator reducer)
            throws InterruptedException {
        return combine(reducer::applyAsLong, (from, to, worker) -> {
            long result = mapper.applyAsLong(source.get(from, worker));
            for (int i = from + 1; i < to; i++) {
                result = reducer.applyAsLong(result, mapper.applyAsLong(source.get(i, worker)));
            }
            return result;
        });
    }

    Optional<Double> reduceToDouble(ToDoubleFunction<? super T> mapper, DoubleBinaryOperator reducer)
            throws InterruptedException {
        return combine(reducer::applyAsDouble, (from, to, worker) -> {
            double result = mapper.applyAsDouble(source.get(from, worker));
            for (int i = from + 1; i < to; i++) {
                result = reducer.applyAsDouble(result, mapper.applyAsDouble(source.get(i, worker)));
            }
            return result;
        });
    }

    <A, R> R collect(Collector<? super T, A, R> collector) throws InterruptedException {
        Supplier<A> empty = collector.supplier();
        BiConsumer<A, ? super T> add = collector.accumulator();
        Optional<A> all;
        if (collector.characteristics().contains(Collector.Characteristics.UNORDERED)) {
            var containers = new PerWorker<>(workers, empty);
            workers.run(
                    cuts.count(),
                    (part, worker) -> fill(containers.of(worker), add, cuts.from(part), cuts.to(part), worker));
            all = containers.made().stream().reduce(collector.combiner());
        } else {
            all = combine(collector.combiner(), (from, to, worker) -> {
                A container = empty.get();
                fill(container, add, from, to, worker);
                return container;
            });
        }
        return collector.finisher().apply(all.orElseGet(empty));
    }

    private <A> void fill(A container, BiConsumer<A, ? super T> add, int from, int to, int worker) throws Exception {
        for (int i = from; i < to; i++) {
            add.accept(container, source.get(i, worker));
        }
    }

    private <R> Optional<R> combine(BinaryOperator<R> reducer, Fold<R> fold) throws InterruptedException {
        var combiner = new Combiner<>(cuts.count(), reducer);
        workers.run(
                cuts.count(), (part, worker) -> combiner.add(part, fold.over(cuts.from(part), cuts.to(part), worker)));
        return combiner.result();
    }
}
