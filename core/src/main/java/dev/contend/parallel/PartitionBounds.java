package dev.contend.parallel;

/**
 * The indices below {@code size} as {@code count} partitions, none of them empty.
 *
 * @param length of each partition, but for the {@code longer} first ones, which have one more, and perhaps the last
 */
record PartitionBounds(int size, int count, int length, int longer) {
    /** At most so many partitions, whose lengths differ by 1 at most. */
    static PartitionBounds even(int size, long most) {
        int count = (int) Math.min(size, most);
        return count == 0
                ? new PartitionBounds(0, 0, 0, 0)
                : new PartitionBounds(size, count, size / count, size % count);
    }

    static PartitionBounds every(int length, int size) {
        return new PartitionBounds(size, Math.ceilDiv(size, length), length, 0);
    }

    int from(int partition) {
        return (int) Math.min(size, (long) partition * length + Math.min(partition, longer));
    }

    int to(int partition) {
        return from(partition + 1);
    }
}
