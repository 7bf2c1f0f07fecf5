package dev.contend.parallel;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * An unmodifiable view of part of a list. The JDK's would be two, each with an iterator whose calls the whole program
 * shares, so that the JIT could not inline them.
 */
final class SubListView<T> extends AbstractList<T> implements RandomAccess {
    private final List<T> all;
    private final int from;
    private final int to;

    SubListView(List<T> all, int from, int to) {
        this.all = all;
        this.from = from;
        this.to = to;
    }

    @Override
    public T get(int index) {
        return all.get(from + Objects.checkIndex(index, size()));
    }

    @Override
    public int size() {
        return to - from;
    }

    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            private int next = from;

            @Override
            public boolean hasNext() {
                return next < to;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return all.get(next++);
            }
        };
    }
}
