package dev.contend.parallel;

/** See {@link Expression#constant(int)}. */
final class Constant<A> extends Expression<A> {
    /** An array of one element. */
    final A value;

    Constant(Arithmetic<A> arithmetic, A value) {
        super(arithmetic, ANY_LENGTH);
        this.value = value;
    }

    @Override
    int reachInto(Slice<A> target) {
        return 0;
    }

    @Override
    Reader<A> newReader(int blockLength) {
        return (_, count, block) -> arithmetic.fill(block, value, count);
    }
}
