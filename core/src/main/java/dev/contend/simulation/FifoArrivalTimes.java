package dev.contend.simulation;

/**
 * When one sender's latest message reaches each receiver, which keeps its links in order. It is a hash table that forgets
 * the past whenever it fills, so its size follows the messages in flight. A receiver's id is its own hash, which lets a
 * broadcast walk through memory in order.
 */
class FifoArrivalTimes {
    /** An entry is a time above a receiver's id, or 0. */
    static final int ID_BITS = 20;

    private static final long ID_MASK = (1 << ID_BITS) - 1;
    private static final long[] NO_ENTRIES = {};
    private static final int FEWEST_ENTRIES = 8;

    /** The entry that arrives last. A node that uses one link at a time needs no other, and so spares a cache miss. */
    private long last;

    /** Whether any earlier entry may matter. If so, the table has {@link #last} too. */
    private boolean several;

    private long[] entries = NO_ENTRIES;
    private int used;

    /** Returns {@code due}, or later if an earlier message to that receiver needs it, and remembers the result. */
    long inOrder(int to, long due, long now) {
        long entry = (due << ID_BITS) | to;
        if ((last >>> ID_BITS) <= now) {
            several = false;
            last = 0;
        } else if (several || (last & ID_MASK) != to) {
            if (!several) {
                several = true;
                merge(last, now);
            }
            entry = merge(entry, now);
        } else {
            entry = Math.max(entry, last);
        }
        last = Math.max(last, entry);
        return entry >>> ID_BITS;
    }

    private long merge(long entry, long now) {
        if (used * 4 >= entries.length * 3) {
            forgetBefore(now);
        }
        int slot = slotOf((int) (entry & ID_MASK));
        used += entries[slot] == 0 ? 1 : 0;
        entries[slot] = Math.max(entries[slot], entry);
        return entries[slot];
    }

    private int slotOf(int to) {
        int mask = entries.length - 1;
        int slot = to & mask;
        // An odd step that depends on the id, since ids that are a grid's column would pile up under a step of one.
        int step = ((to * 0x9E3779B9) >>> 12) | 1;
        while (entries[slot] != 0 && (entries[slot] & ID_MASK) != to) {
            slot = (slot + step) & mask;
        }
        return slot;
    }

    private void forgetBefore(long now) {
        long[] old = entries;
        used = 0;
        for (long entry : old) {
            used += (entry >>> ID_BITS) > now ? 1 : 0;
        }
        entries = new long[Math.max(FEWEST_ENTRIES, Integer.highestOneBit(used) * 4)];
        for (long entry : old) {
            if ((entry >>> ID_BITS) > now) {
                entries[slotOf((int) (entry & ID_MASK))] = entry;
            }
        }
    }
}
