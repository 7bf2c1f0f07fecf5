package dev.contend.protocol.election;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * An immutable list that shares its array with the list that it extends, so that a lap of the ring takes N steps and not N².
 * Only one thread at a time may extend a list: the one that holds the message.
 */
final class Ids extends AbstractList<Integer> implements RandomAccess {
    /** No id is 0, so that marks a place that no longer list has taken. */
    private final int[] shared;

    private final int size;

    private Ids(int[] shared, int size) {
        this.shared = shared;
        this.size = size;
    }

    static List<Integer> append(List<Integer> ids, int id) {
        int size = ids.size();
        int[] array;
        if (ids instanceof Ids own && size < own.shared.length && own.shared[size] == 0) {
            array = own.shared;
        } else {
            array = new int[2 * size + 1];
            for (int i = 0; i < size; i++) {
                array[i] = ids.get(i);
            }
        }
        array[size] = id;
        return new Ids(array, size + 1);
    }

    @Override
    public Integer get(int index) {
        return shared[Objects.checkIndex(index, size)];
    }

    @Override
    public int size() {
        return size;
    }
}
