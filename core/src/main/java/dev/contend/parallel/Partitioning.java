package dev.contend.parallel;

/**
 * Where the data is cut. The cuts depend only on its size and the number of workers, so a run groups its reductions the
 * same way every time.
 *
 * <p>Each worker starts on a share of neighbouring partitions. One that has finished takes those that others have not
 * begun.
 */
public final class Partitioning {
    /** Workers end about half a partition apart, which is 3% of a run, and taking one costs some tens of nanoseconds. */
    private static final int BALANCED_PER_WORKER = 16;

    private interface Rule {
        PartitionBounds cut(int size, int workers);
    }

    private final Rule rule;

    private Partitioning(Rule rule) {
        this.rule = rule;
    }

    /** Many small partitions for each worker, so that uneven work evens out. This is the default. */
    public static Partitioning balanced() {
        return new Partitioning((size, workers) -> PartitionBounds.even(size, (long) workers * BALANCED_PER_WORKER));
    }

    /** One partition for each worker, for even work whose partial results are dear to make or to merge. */
    public static Partitioning equalShares() {
        return new Partitioning(PartitionBounds::even);
    }

    /**
     * Partitions of so many elements; the last may have fewer.
     *
     * @throws IllegalArgumentException if {@code elements} is under 1
     */
    public static Partitioning chunksOf(int elements) {
        if (elements < 1) {
            throw new IllegalArgumentException("A chunk needs at least 1 element, not " + elements);
        }
        return new Partitioning((size, _) -> PartitionBounds.every(elements, size));
    }

    PartitionBounds cut(int size, int workers) {
        return rule.cut(size, workers);
    }
}
