package dev.contend.simulation.search;

import java.util.ArrayList;
import java.util.List;

/** A list of {@code int} that grows by pages, so that it never needs twice its memory. */
final class IntList {
    private static final int PAGE_BITS = 12;
    private static final int PAGE = 1 << PAGE_BITS;

    private final List<int[]> pages = new ArrayList<>();
    private int size;

    void add(int value) {
        if (size % PAGE == 0) {
            pages.add(new int[PAGE]);
        }
        pages.getLast()[size++ % PAGE] = value;
    }

    int get(int index) {
        return pages.get(index >>> PAGE_BITS)[index % PAGE];
    }

    int size() {
        return size;
    }

    long bytes() {
        return (long) size * Integer.BYTES;
    }
}
