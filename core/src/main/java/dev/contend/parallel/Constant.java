package dev.contend.parallel;

import java.util.function.Consumer;

/** See {@link Expression#constant(int)}. */
final class Constant<A> extends Expression<A> {
    private final Consumer<A> fill;

    Constant(Arithmetic<A> arithmetic, Consumer<A> fill) {
        super(arithmetic, ANY_LENGTH);
        this.fill = fill;
    }

    A newBlock(int blockLength) {
        A block = arithmetic.newArray(blockLength);
        fill.accept(block);
        return block;
    }

    @Override
    int reachInto(Slice<A> target) {
        return 0;
    }

    @Override
    Reader<A> newReader(int blockLength) {
        A filled = newBlock(blockLength);
        return (_, count, block) -> System.arraycopy(filled, 0, block, 0, count);
    }
}
