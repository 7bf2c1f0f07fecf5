package dev.contend.parallel;

import dev.contend.parallel.Operation.Operator;
import java.util.Objects;

/**
 * The right side of a vector statement: {@linkplain Slice slices} of one length and constants, combined element by
 * element with Java's arithmetic. It is immutable, and reads its arrays only when it is {@linkplain Slice#assign
 * assigned}. Combining slices of different lengths throws {@link IllegalArgumentException}.
 *
 * @param <A> {@code int[]}, {@code long[]} or {@code double[]}
 */
public abstract sealed class Expression<A> permits Slice, Constant, Operation {
    static final int ANY_LENGTH = -1;

    final Arithmetic<A> arithmetic;
    final int length;

    /** Evaluates an expression for one worker, a block at a time. */
    interface Reader<A> {
        /** Puts {@code count} elements, starting with the one at {@code offset}, at the start of {@code block}. */
        void read(int offset, int count, A block);
    }

    Expression(Arithmetic<A> arithmetic, int length) {
        this.arithmetic = arithmetic;
        this.length = length;
    }

    /** The same number in every place. */
    public static Expression<int[]> constant(int value) {
        return new Constant<>(Arithmetic.INTS, new int[] {value});
    }

    /** The same number in every place. */
    public static Expression<long[]> constant(long value) {
        return new Constant<>(Arithmetic.LONGS, new long[] {value});
    }

    /** The same number in every place. */
    public static Expression<double[]> constant(double value) {
        return new Constant<>(Arithmetic.DOUBLES, new double[] {value});
    }

    public final Expression<A> plus(Expression<A> other) {
        return new Operation<>(this, Operator.PLUS, other);
    }

    public final Expression<A> minus(Expression<A> other) {
        return new Operation<>(this, Operator.MINUS, other);
    }

    public final Expression<A> times(Expression<A> other) {
        return new Operation<>(this, Operator.TIMES, other);
    }

    public final Expression<A> dividedBy(Expression<A> other) {
        return new Operation<>(this, Operator.DIVIDED_BY, other);
    }

    /** The length of the two together. */
    final int lengthWith(Expression<A> other) {
        Objects.requireNonNull(other, "The expression is null");
        if (length != other.length && length != ANY_LENGTH && other.length != ANY_LENGTH) {
            throw new IllegalArgumentException("The slices differ in length: " + length + " and " + other.length);
        }
        return Math.max(length, other.length);
    }

    /** The greatest distance between an element of the target and another of its elements that is read to compute it. */
    abstract int reachInto(Slice<A> target);

    abstract Reader<A> newReader(int blockLength);
}
