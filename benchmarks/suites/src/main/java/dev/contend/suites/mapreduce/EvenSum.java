package dev.contend.suites.mapreduce;

import java.util.SplittableRandom;

/** The hashes of an array's numbers: a nanosecond for each, so that any cost of handing out the work shows. */
final class EvenSum extends Sum {
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final long[] values;

    EvenSum(int size) {
        this(new SplittableRandom(1).longs(size).toArray());
    }

    private EvenSum(long[] values) {
        super(values.length, sumOfHashes(values));
        this.values = values;
    }

    /** Not by a stream, which would leave a second set of types in the profiles that the JIT compiles streams by. */
    private static long sumOfHashes(long[] values) {
        long sum = 0;
        for (long value : values) {
            sum += hash(value);
        }
        return sum;
    }

    @Override
    long term(int index) {
        return hash(values[index]);
    }

    private static long hash(long value) {
        long mixed = (value ^ (value >>> 32)) * ODD_MULTIPLIER;
        mixed = (mixed ^ (mixed >>> 29)) * ODD_MULTIPLIER;
        return mixed ^ (mixed >>> 32);
    }
}
