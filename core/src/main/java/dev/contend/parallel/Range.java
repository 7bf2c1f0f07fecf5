package dev.contend.parallel;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;

/** Consecutive numbers, which take no memory. */
final class Range extends AbstractList<Integer> implements RandomAccess, IndexedSource<Integer> {
    private final int from;
    private final int size;

    Range(int from, int to) {
        if (to < from || (long) to - from > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "The range from " + from + " to " + to + (to < from ? " runs backwards" : " is too long"));
        }
        this.from = from;
        size = to - from;
    }

    @Override
    public Integer get(int index) {
        return from + Objects.checkIndex(index, size);
    }

    @Override
    public Integer get(int index, int worker) {
        return from + index;
    }

    @Override
    public int size() {
        return size;
    }
}
