package dev.contend.parallel;

/** Two expressions and the operator between them. */
final class Operation<A> extends Expression<A> {
    private final Expression<A> left;
    private final Operator operator;
    private final Expression<A> right;

    Operation(Expression<A> left, Operator operator, Expression<A> right) {
        super(left.arithmetic, left.lengthWith(right));
        this.left = left;
        this.operator = operator;
        this.right = right;
    }

    @Override
    int reachInto(Slice<A> target) {
        return Math.max(left.reachInto(target), right.reachInto(target));
    }

    @Override
    Reader<A> newReader(int blockLength) {
        Reader<A> first = left.newReader(blockLength);
        // A constant's block is filled once and for all.
        Reader<A> second = right instanceof Constant<A> ? (_, _, _) -> {} : right.newReader(blockLength);
        A operand = right instanceof Constant<A> constant
                ? constant.newBlock(blockLength)
                : arithmetic.newArray(blockLength);
        return (offset, count, block) -> {
            first.read(offset, count, block);
            second.read(offset, count, operand);
            arithmetic.apply(operator, block, operand, count);
        };
    }
}
