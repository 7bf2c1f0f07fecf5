package dev.contend.parallel;

import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** The ways to go through one partition of a source, which is never empty. */
interface Loops<T> {
    void store(T[] all, int from, int to, int worker) throws Exception;

    <A> void fill(A container, BiConsumer<A, ? super T> add, int from, int to, int worker) throws Exception;

    T reduce(BinaryOperator<T> reducer, int from, int to, int worker) throws Exception;

    long reduceToLong(ToLongFunction<? super T> mapper, LongBinaryOperator reducer, int from, int to, int worker)
            throws Exception;

    double reduceToDouble(
            ToDoubleFunction<? super T> mapper, DoubleBinaryOperator reducer, int from, int to, int worker)
            throws Exception;
}
