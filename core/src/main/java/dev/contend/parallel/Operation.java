package dev.contend.parallel;

import java.io.Reader;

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
        if (right instanceof Constant<A> constant) {
            return withConstant(left.newReader(blockLength), constant);
        }
        if (left instanceof Constant<A> constant && (operator == Operator.PLUS || operator == Operator.TIMES)) {
            return withConstant(right.newReader(blockLength), constant);
        }
        Reader<A> first = left.newReader(blockLength);
        Reader<A> second = right.newReader(blockLength);
        A operand = arithmetic.newArray(blockLength);
        return (offset, count, block) -> {
            first.read(offset, count, block);
            second.read(offset, count, operand);
            arithmetic.apply(operator, block, operand, count);
        };
    }

    private Reader<A> withConstant(Reader<A> other, Constant<A> constant) {
        return (offset, count, block) -> {
            other.read(offset, count, block);
            arithmetic.applyConstant(operator, block, constant.value, count);
        };
    }

    /** What an {@link Expression} can do with two elements. */
    enum Operator {
        PLUS,
        MINUS,
        TIMES,
        DIVIDED_BY
    }
}
