package dev.contend.simulation.search;

import java.util.Arrays;
import java.util.function.IntSupplier;

/** Numbers states in the order of their discovery. Each is kept whole, in a few dozen bytes, so no two are ever confused. */
final class StateSet {
    private final int nodes;

    /** The states' numbers in groups of seven bits, four groups to an entry. */
    private final IntList words = new IntList();

    /** Where each state begins among the words, and where the last ends. */
    private final IntList starts = new IntList();

    private final IntList hashes = new IntList();

    /** Open addressing. An entry is a state's number plus 1. */
    private int[] table = new int[1024];

    private int[] scratch = new int[64];
    private int length;

    StateSet(int nodes) {
        this.nodes = nodes;
        starts.add(0);
    }

    int size() {
        return hashes.size();
    }

    /** With room for the table's next doubling. */
    long bytes() {
        return words.bytes() + starts.bytes() + hashes.bytes() + 3L * Integer.BYTES * table.length;
    }

    /** Returns its number, which for a new one is the former size. */
    int add(GlobalState state) {
        length = 0;
        state.write(this::append);
        int count = Math.ceilDiv(length, Integer.BYTES);
        int hash = 0;
        for (int index = 0; index < count; index++) {
            hash = Integer.rotateLeft((hash ^ scratch[index]) * 0x9e3779b1, 15);
        }
        int slot = hash & (table.length - 1);
        for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
            if (hashes.get(table[slot] - 1) == hash && matches(table[slot] - 1, count)) {
                return table[slot] - 1;
            }
        }
        for (int index = 0; index < count; index++) {
            words.add(scratch[index]);
        }
        starts.add(words.size());
        hashes.add(hash);
        table[slot] = size();
        if (size() > table.length / 4 * 3) {
            grow();
        }
        return size() - 1;
    }

    private void append(int number) {
        int rest = number;
        do {
            int group = (rest & 0x7f) | (rest >>> 7 == 0 ? 0 : 0x80);
            int word = length / Integer.BYTES;
            if (word == scratch.length) {
                scratch = Arrays.copyOf(scratch, 2 * word);
            }
            int shift = length++ % Integer.BYTES * Byte.SIZE;
            scratch[word] = shift == 0 ? group : scratch[word] | (group << shift);
            rest >>>= 7;
        } while (rest != 0);
    }

    private boolean matches(int state, int count) {
        int start = starts.get(state);
        boolean same = starts.get(state + 1) - start == count;
        for (int index = 0; same && index < count; index++) {
            same = words.get(start + index) == scratch[index];
        }
        return same;
    }

    private void grow() {
        table = new int[2 * table.length];
        for (int state = 0; state < size(); state++) {
            int slot = hashes.get(state) & (table.length - 1);
            while (table[slot] != 0) {
                slot = (slot + 1) & (table.length - 1);
            }
            table[slot] = state + 1;
        }
    }

    GlobalState get(int state) {
        return GlobalState.read(nodes, new IntSupplier() {
            private final int start = starts.get(state);
            private int read;

            @Override
            public int getAsInt() {
                int number = 0;
                for (int shift = 0, group = 0x80; (group & 0x80) != 0; shift += 7, read++) {
                    group = words.get(start + read / Integer.BYTES) >>> (read % Integer.BYTES * Byte.SIZE);
                    number |= (group & 0x7f) << shift;
                }
                return number;
            }
        });
    }
}
