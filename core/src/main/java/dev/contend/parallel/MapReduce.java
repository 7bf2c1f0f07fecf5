package dev.contend.parallel;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * A chain of steps over some data, run in parallel with the order kept.
 *
 * {@snippet :
 * long sum = MapReduce.range(34, 42).on(Workers.onDemand(2)).map(n -> fib(n)).reduce(0L, Long::sum);
 * }
 *
 * <p>A chain is an immutable description. Each method that throws {@link InterruptedException} runs all of it anew;
 * {@link Workers} says what a failure or an interrupt does. Null is not an element.
 *
 * @param <T> the type of the elements at the end of the chain
 */
public final class MapReduce<T> {
    private record Run(Workers workers, Partitioning partitioning, TimeMarks stopwatch) {}

    private interface Chain<T> {
        Elements<T> begin(Run run) throws InterruptedException;
    }

    private interface Ending<T, R> {
        R of(Elements<T> elements) throws InterruptedException;
    }

    private final Chain<T> chain;
    private final Workers workers;
    private final Partitioning partitioning;

    private MapReduce(Chain<T> chain, Workers workers, Partitioning partitioning) {
        this.chain = chain;
        this.workers = workers;
        this.partitioning = partitioning;
    }

    /** Begins with the data, which each run reads afresh and which must not change meanwhile. */
    public static <T> MapReduce<T> of(Collection<T> data) {
        requireNonNull(data, "The data is null");
        return new MapReduce<>(
                run -> Elements.of(indexable(data), run.workers, run.partitioning),
                Workers.shared(),
                Partitioning.balanced());
    }

    private static <T> List<T> indexable(Collection<T> data) {
        return data instanceof List<T> list && data instanceof RandomAccess ? list : new ArrayList<>(data);
    }

    /**
     * Begins with the numbers from {@code from} up to but without {@code to}, which may be the indices of an array.
     *
     * @throws IllegalArgumentException if the range runs backwards, or has more than {@link Integer#MAX_VALUE} numbers
     */
    public static MapReduce<Integer> range(int from, int to) {
        return of(new Range(from, to));
    }

    /** Chooses the workers of the whole chain. */
    public MapReduce<T> on(Workers workers) {
        return new MapReduce<>(chain, requireNonNull(workers, "The workers are null"), partitioning);
    }

    /** Chooses the partitioning of the whole chain. */
    public MapReduce<T> partitioned(Partitioning partitioning) {
        return new MapReduce<>(chain, workers, requireNonNull(partitioning, "The partitioning is null"));
    }

    /** Replaces each element with the function's result. */
    public <R> MapReduce<R> map(Mapper<? super T, ? extends R> mapper) {
        requireNonNull(mapper, "The function is null");
        return extended(run -> chain.begin(run).map(mapper));
    }

    /** The same, for a function that also takes the element's index and the worker's id. */
    public <R> MapReduce<R> map(IndexedMapper<? super T, ? extends R> mapper) {
        requireNonNull(mapper, "The function is null");
        return extended(run -> chain.begin(run).map(mapper));
    }

    /** Replaces each partition with one element, the function's result. */
    public <R> MapReduce<R> mapPartitions(Mapper<? super Partition<T>, ? extends R> mapper) {
        requireNonNull(mapper, "The function is null");
        return extended(run -> chain.begin(run).mapPartitions(mapper, run.partitioning));
    }

    /** Finishes the steps so far and shows their result, unmodifiable, to a function that the caller runs. */
    public MapReduce<T> apply(Consumer<? super List<T>> viewer) {
        requireNonNull(viewer, "The function is null");
        return extended(run -> {
            Elements<T> elements = chain.begin(run).computed();
            viewer.accept(elements.toList());
            return elements;
        });
    }

    /** Finishes the steps so far and times those that follow, up to the next mark or the end of the run. */
    public MapReduce<T> time(Consumer<? super Duration> listener) {
        requireNonNull(listener, "The function is null");
        return extended(run -> {
            Elements<T> elements = chain.begin(run).computed();
            run.stopwatch.restart(listener);
            return elements;
        });
    }

    /** Combines all the elements, if there are any. The reducer must be associative, and need not be commutative. */
    public Optional<T> reduce(BinaryOperator<T> reducer) throws InterruptedException {
        requireNonNull(reducer, "The reducer is null");
        return run(elements -> elements.reduce(reducer));
    }

    /** The same with {@code initial} before the first element. It is used once, so it need not be an identity. */
    public T reduce(T initial, BinaryOperator<T> reducer) throws InterruptedException {
        requireNonNull(initial, "The initial value is null");
        requireNonNull(reducer, "The reducer is null");
        return run(elements -> {
            Optional<T> rest = elements.reduce(reducer);
            return rest.isEmpty() ? initial : reducer.apply(initial, rest.get());
        });
    }

    /** A last map and a reduction that box no numbers. */
    public long reduceToLong(ToLongFunction<? super T> mapper, long initial, LongBinaryOperator reducer)
            throws InterruptedException {
        requireNonNull(mapper, "The function is null");
        requireNonNull(reducer, "The reducer is null");
        return run(elements -> elements.reduceToLong(mapper, reducer)
                .map(rest -> reducer.applyAsLong(initial, rest))
                .orElse(initial));
    }

    /** Like {@link #reduceToLong}. The rounding is the same in every run with the same worker count and partitioning. */
    public double reduceToDouble(ToDoubleFunction<? super T> mapper, double initial, DoubleBinaryOperator reducer)
            throws InterruptedException {
        requireNonNull(mapper, "The function is null");
        requireNonNull(reducer, "The reducer is null");
        return run(elements -> elements.reduceToDouble(mapper, reducer)
                .map(rest -> reducer.applyAsDouble(initial, rest))
                .orElse(initial));
    }

    /** Reduces into mutable containers: one for each partition, or for each worker if the collector is unordered. */
    public <R> R collect(Collector<? super T, ?, R> collector) throws InterruptedException {
        requireNonNull(collector, "The collector is null");
        return run(elements -> elements.collect(collector));
    }

    /** Returns the elements in their order, as an unmodifiable list. */
    public List<T> toList() throws InterruptedException {
        return run(Elements::toNewList);
    }

    private <R> MapReduce<R> extended(Chain<R> longer) {
        return new MapReduce<>(longer, workers, partitioning);
    }

    private <R> R run(Ending<T, R> ending) throws InterruptedException {
        var stopwatch = new TimeMarks();
        R result = ending.of(chain.begin(new Run(workers, partitioning, stopwatch)));
        stopwatch.stop();
        return result;
    }

    /** The time marks of one run of a chain. */
    private static final class TimeMarks {
        private @Nullable Consumer<? super Duration> listener;
        private long began;

        /** Ends the interval that is being timed, if any, and begins one. The listeners' own time is in neither. */
        void restart(Consumer<? super Duration> next) {
            stop();
            listener = next;
            began = System.nanoTime();
        }

        void stop() {
            if (listener != null) {
                listener.accept(Duration.ofNanos(System.nanoTime() - began));
            }
        }
    }
}
