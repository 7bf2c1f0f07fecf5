package dev.contend.suites.mapreduce;

import dev.contend.parallel.MapReduce;
import dev.contend.parallel.Partitioning;
import dev.contend.parallel.Workers;
import java.util.stream.IntStream;

/** A problem whose answer is the sum of one term for each index. Subclasses give the terms. */
abstract class Sum implements Problem<Long> {
    private final int size;
    private final long expected;

    Sum(int size, long expected) {
        this.size = size;
        this.expected = expected;
    }

    /** A fork loads one subclass, so this is inlined. */
    abstract long term(int index);

    @Override
    public final Long loop() {
        return sum(0, size);
    }

    @Override
    public final Long byElement(Workers workers) throws InterruptedException {
        return MapReduce.range(0, size).on(workers).reduceToLong(this::term, 0, Long::sum);
    }

    @Override
    public final Long byPartition(Workers workers) throws InterruptedException {
        return MapReduce.range(0, size)
                .on(workers)
                .partitioned(Partitioning.equalShares())
                .mapPartitions(part -> sum(part.from(), part.to()))
                .reduce(0L, Long::sum);
    }

    @Override
    public final Long streamByElement() {
        return IntStream.range(0, size).parallel().mapToLong(this::term).sum();
    }

    @Override
    public final Long streamByPartition(int shares) {
        return IntStream.range(0, shares)
                .parallel()
                .mapToLong(share -> sum(Problem.start(share, shares, size), Problem.start(share + 1, shares, size)))
                .sum();
    }

    private long sum(int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += term(i);
        }
        return sum;
    }

    @Override
    public final void check(Long answer) {
        if (answer != expected) {
            throw new AssertionError("the sum is " + answer + " and should be " + expected);
        }
    }
}
