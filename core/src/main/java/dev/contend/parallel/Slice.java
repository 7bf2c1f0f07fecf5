package dev.contend.parallel;

import static java.util.Objects.requireNonNull;

import java.io.Reader;
import java.util.Objects;

/**
 * Part of an array, on either side of a vector statement. This is {@code a(1:n) = a(0:n-1) + a(2:n+1)}:
 *
 * {@snippet :
 * Slice.of(a, 1, n + 1).assign(Slice.of(a, 0, n).plus(Slice.of(a, 2, n + 2)));
 * }
 *
 * <p>A slice runs from {@code from} up to but without {@code to}. Bounds outside the array throw {@link
 * IndexOutOfBoundsException}.
 *
 * @param <A> {@code int[]}, {@code long[]} or {@code double[]}
 */
public final class Slice<A> extends Expression<A> {
    private final A array;
    private final int from;

    private Slice(Arithmetic<A> arithmetic, A array, int arrayLength, int from, int to) {
        super(arithmetic, to - Objects.checkFromToIndex(from, to, arrayLength));
        this.array = array;
        this.from = from;
    }

    public static Slice<int[]> of(int[] array, int from, int to) {
        return new Slice<>(Arithmetic.INTS, array, array.length, from, to);
    }

    public static Slice<long[]> of(long[] array, int from, int to) {
        return new Slice<>(Arithmetic.LONGS, array, array.length, from, to);
    }

    public static Slice<double[]> of(double[] array, int from, int to) {
        return new Slice<>(Arithmetic.DOUBLES, array, array.length, from, to);
    }

    /** Like {@link #assign(Workers, Expression)}, on {@link Workers#shared()}. */
    public void assign(Expression<A> value) throws InterruptedException {
        assign(Workers.shared(), value);
    }

    /**
     * Sets every element, with the result of reading the whole right side first and writing afterwards. If it throws
     * because of an interrupt or a division of integers by zero, any of the elements may have been set.
     *
     * @throws IllegalArgumentException if the sides differ in length
     */
    public void assign(Workers workers, Expression<A> value) throws InterruptedException {
        requireNonNull(workers, "The workers are null");
        new Assignment<>(this, value, lengthWith(value), workers).run();
    }

    void write(int offset, int count, A block) {
        System.arraycopy(block, 0, array, from + offset, count);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only slices of the same array can overlap.
    int reachInto(Slice<A> target) {
        int shift = Math.abs(from - target.from);
        return array == target.array && shift < length ? shift : 0;
    }

    @Override
    Reader<A> newReader(int blockLength) {
        return (offset, count, block) -> System.arraycopy(array, from + offset, block, 0, count);
    }
}
