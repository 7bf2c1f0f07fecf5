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
    private static final ClassSpecializer MAPPED = new ClassSpecializer(Mapped.class);
    private static final ClassSpecializer INDEX_MAPPED = new ClassSpecializer(IndexMapped.class);
    private static final ClassSpecializer LOOPS = new ClassSpecializer(SourceLoops.class);

    private interface Fold<R> {
        R over(int from, int to, int worker) throws Exception;
    }

    private final Workers workers;
    private final PartitionBounds cuts;
    private final IndexedSource<T> source;

    /** Null while they have yet to be computed. */
    private final @Nullable List<T> stored;

    private Elements(Workers workers, PartitionBounds cuts, IndexedSource<T> source, @Nullable List<T> stored) {
        this.workers = workers;
        this.cuts = cuts;
        this.source = source;
        this.stored = stored;
    }

    static <T> Elements<T> of(List<T> data, Workers workers, Partitioning partitioning) {
        return of(data, workers, partitioning.cut(data.size(), workers.count()));
    }

    private static <T> Elements<T> of(List<T> data, Workers workers, PartitionBounds cuts) {
        // A range has code of its own, so that its numbers need no boxes however many kinds of list a program uses.
        @SuppressWarnings("unchecked") // It is the same object, with the same elements.
        IndexedSource<T> source = data instanceof Range range
                ? (IndexedSource<T>) range
                : (index, _) -> Objects.requireNonNull(data.get(index), "An element is null");
        return new Elements<>(workers, cuts, source, data);
    }

    <R> Elements<R> map(Mapper<? super T, ? extends R> mapper) {
        return mapped(MAPPED, mapper);
    }

    <R> Elements<R> map(IndexedMapper<? super T, ? extends R> mapper) {
        return mapped(INDEX_MAPPED, mapper);
    }

    private <R> Elements<R> mapped(ClassSpecializer step, Object mapper) {
        IndexedSource<R> results = step.instantiate(mapper, cuts.size(), source, mapper);
        return new Elements<>(workers, cuts, results, null);
    }

    <R> Elements<R> mapPartitions(Mapper<? super Partition<T>, ? extends R> mapper, Partitioning partitioning)
            throws InterruptedException {
        List<T> all = stored != null ? stored : compute();
        PartitionBounds parts = partitioning.cut(all.size(), workers.count());
        IndexedSource<R> results = (part, worker) -> mapper.apply(
                new Partition<>(new SubListView<>(all, parts.from(part), parts.to(part)), parts.from(part), worker));
        return new Elements<>(workers, PartitionBounds.every(1, parts.count()), results, null);
    }

    /** The same elements, all computed. */
    Elements<T> computed() throws InterruptedException {
        return stored == null ? of(compute(), workers, cuts) : this;
    }

    /** May be a view of the data. */
    List<T> toList() throws InterruptedException {
        return Collections.unmodifiableList(stored != null ? stored : compute());
    }

    List<T> toNewList() throws InterruptedException {
        return Collections.unmodifiableList(compute());
    }

    private List<T> compute() throws InterruptedException {
        @SuppressWarnings("unchecked") // The array is seen only through the list.
        T[] all = (T[]) new Object[cuts.size()];
        Loops<T> loops = loopsFor(source);
        workers.run(cuts.count(), (part, worker) -> loops.store(all, cuts.from(part), cuts.to(part), worker));
        return Arrays.asList(all);
    }

    Optional<T> reduce(BinaryOperator<T> reducer) throws InterruptedException {
        Loops<T> loops = loopsFor(reducer);
        return combine(reducer, (from, to, worker) -> loops.reduce(reducer, from, to, worker));
    }

    Optional<Long> reduceToLong(ToLongFunction<? super T> mapper, LongBinaryOperator reducer)
            throws InterruptedException {
        Loops<T> loops = loopsFor(mapper);
        return combine(
                reducer::applyAsLong, (from, to, worker) -> loops.reduceToLong(mapper, reducer, from, to, worker));
    }

    Optional<Double> reduceToDouble(ToDoubleFunction<? super T> mapper, DoubleBinaryOperator reducer)
            throws InterruptedException {
        Loops<T> loops = loopsFor(mapper);
        return combine(
                reducer::applyAsDouble, (from, to, worker) -> loops.reduceToDouble(mapper, reducer, from, to, worker));
    }

    <A, R> R collect(Collector<? super T, A, R> collector) throws InterruptedException {
        Supplier<A> empty = collector.supplier();
        BiConsumer<A, ? super T> add = collector.accumulator();
        Loops<T> loops = loopsFor(add);
        Optional<A> all;
        if (collector.characteristics().contains(Collector.Characteristics.UNORDERED)) {
            var containers = new PerWorker<>(workers, empty);
            workers.run(
                    cuts.count(),
                    (part, worker) -> loops.fill(containers.of(worker), add, cuts.from(part), cuts.to(part), worker));
            all = containers.made().stream().reduce(collector.combiner());
        } else {
            all = combine(collector.combiner(), (from, to, worker) -> {
                A container = empty.get();
                loops.fill(container, add, from, to, worker);
                return container;
            });
        }
        return collector.finisher().apply(all.orElseGet(empty));
    }

    /** The last map tells chains apart better than their endings do, since many share a reducer or a collector. */
    private Loops<T> loopsFor(Object ending) {
        return LOOPS.instantiate(stored == null ? source : ending, cuts.size(), source);
    }

    private <R> Optional<R> combine(BinaryOperator<R> reducer, Fold<R> fold) throws InterruptedException {
        var combiner = new Combiner<>(cuts.count(), reducer);
        workers.run(
                cuts.count(), (part, worker) -> combiner.add(part, fold.over(cuts.from(part), cuts.to(part), worker)));
        return combiner.result();
    }
}
