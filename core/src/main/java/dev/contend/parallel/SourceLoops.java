package dev.contend.parallel;

import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** This is a {@linkplain ClassSpecializer template}, and its copies have no type in common but the interface. */
final class SourceLoops<T> implements Loops<T> {
    private final IndexedSource<T> source;

    SourceLoops(IndexedSource<T> source) {
        this.source = source;
    }

    @Override
    public void store(T[] all, int from, int to, int worker) throws Exception {
        IndexedSource<T> input = source;
        for (int i = from; i < to; i++) {
            all[i] = input.get(i, worker);
        }
    }

    @Override
    public <A> void fill(A container, BiConsumer<A, ? super T> add, int from, int to, int worker) throws Exception {
        IndexedSource<T> input = source;
        for (int i = from; i < to; i++) {
            add.accept(container, input.get(i, worker));
        }
    }

    @Override
    public T reduce(BinaryOperator<T> reducer, int from, int to, int worker) throws Exception {
        IndexedSource<T> input = source;
        T result = input.get(from, worker);
        for (int i = from + 1; i < to; i++) {
            result = reducer.apply(result, input.get(i, worker));
        }
        return result;
    }

    @Override
    public long reduceToLong(ToLongFunction<? super T> mapper, LongBinaryOperator reducer, int from, int to, int worker)
            throws Exception {
        IndexedSource<T> input = source;
        long result = mapper.applyAsLong(input.get(from, worker));
        for (int i = from + 1; i < to; i++) {
            result = reducer.applyAsLong(result, mapper.applyAsLong(input.get(i, worker)));
        }
        return result;
    }

    @Override
    public double reduceToDouble(
            ToDoubleFunction<? super T> mapper, DoubleBinaryOperator reducer, int from, int to, int worker)
            throws Exception {
        IndexedSource<T> input = source;
        double result = mapper.applyAsDouble(input.get(from, worker));
        for (int i = from + 1; i < to; i++) {
            result = reducer.applyAsDouble(result, mapper.applyAsDouble(input.get(i, worker)));
        }
        return result;
    }
}
