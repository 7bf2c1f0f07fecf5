package dev.contend.suites.mapreduce;

import dev.contend.parallel.Expression;
import dev.contend.parallel.MapReduce;
import dev.contend.parallel.Partitioning;
import dev.contend.parallel.Slice;
import dev.contend.parallel.Workers;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One step of {@code a(1:n) = (a(0:n-1) + a(2:n+1)) / 2}. The vector statement works in place; every other form writes a
 * second array and swaps the two, and so copies nothing.
 *
 * <p>The array starts as the squares of its indices, and a step then adds exactly 1 to each element.
 */
final class Stencil implements Problem<double[]> {
    private final int size;
    private double[] current;
    private double[] spare;
    private long steps;

    Stencil(int size) {
        this.size = size;
        current = new double[size + 2];
        spare = new double[size + 2];
        Arrays.setAll(current, this::expected);
    }

    @Override
    public double[] loop() {
        smooth(0, size);
        return swapped();
    }

    @Override
    public double[] byElement(Workers workers) throws InterruptedException {
        Expression<double[]> neighbours = Slice.of(current, 0, size).plus(Slice.of(current, 2, size + 2));
        Slice.of(current, 1, size + 1).assign(workers, neighbours.times(Expression.constant(0.5)));
        return stepped();
    }

    @Override
    public double[] byPartition(Workers workers) throws InterruptedException {
        var _ = MapReduce.range(0, size)
                .on(workers)
                .partitioned(Partitioning.equalShares())
                .mapPartitions(part -> {
                    smooth(part.from(), part.to());
                    return part;
                })
                .toList();
        return swapped();
    }

    @Override
    public double[] streamByElement() {
        double[] in = current;
        double[] out = spare;
        IntStream.range(0, size).parallel().forEach(i -> out[i + 1] = (in[i] + in[i + 2]) * 0.5);
        return swapped();
    }

    @Override
    public double[] streamByPartition(int shares) {
        IntStream.range(0, shares)
                .parallel()
                .forEach(share -> smooth(Problem.start(share, shares, size), Problem.start(share + 1, shares, size)));
        return swapped();
    }

    private void smooth(int from, int to) {
        double[] in = current;
        double[] out = spare;
        for (int i = from; i < to; i++) {
            out[i + 1] = (in[i] + in[i + 2]) * 0.5;
        }
    }

    private double[] swapped() {
        double[] old = current;
        current = spare;
        spare = old;
        return stepped();
    }

    /** The two ends have no neighbours to follow. */
    private double[] stepped() {
        steps++;
        current[0] = expected(0);
        current[size + 1] = expected(size + 1);
        return current;
    }

    private double expected(int index) {
        return (double) ((long) index * index + steps);
    }

    @Override
    public void check(double[] answer) {
        checkElement(answer, (size + 1) / 2);
    }

    /** An error of any step spreads to its neighbours, and so is still there. */
    @Override
    public void checkThoroughly() {
        for (int i = 0; i < current.length; i++) {
            checkElement(current, i);
        }
    }

    private void checkElement(double[] values, int index) {
        if (values[index] != expected(index)) {
            throw new AssertionError("after " + steps + " steps element " + index + " is " + values[index]
                    + " and should be " + expected(index));
        }
    }
}
