package dev.contend.channel;

import dev.contend.internal.CacheLinePadding;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A position in a buffer of slots, where null means free. So the two ends of a channel learn all they need from the
 * slot in front of them, and never read each other's position (Giacomoni, Moseley and Vachharajani, "FastForward for
 * Efficient Pipeline Parallelism", 2008).
 *
 * <p>The slots are in arrays whose last entry links to the next array. A ring links to itself; a chain has no link
 * until the sender needs one. A cursor is not thread-safe, but one that puts and one that takes may work at once.
 */
class BufferCursor extends CacheLinePadding {
    /** Slots in each array of a chain: about 600 bytes, allocated once for this many elements. */
    static final int CHUNK = 128;

    /** Keeps the slots off the cache line of the array's length, which both ends read at every step. */
    private static final int FIRST = 16;

    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);

    private @Nullable Object[] slots;
    private int index = FIRST;

    /** Wraps round; only differences are used. */
    private int steps;

    BufferCursor(@Nullable Object[] slots) {
        this.slots = slots;
    }

    static Object[] newChain(int slots) {
        return new Object[FIRST + slots + 1];
    }

    static Object[] newRing(int slots) {
        Object[] ring = newChain(slots);
        ring[ring.length - 1] = ring;
        return ring;
    }

    /** Safe to call while the cursor moves, if a hint will do: all arrays of a chain are equally long. */
    final @Nullable Object peek() {
        return SLOT.getAcquire(slots, index);
    }

    final int steps() {
        return steps;
    }

    /** Fills the slot and moves on, unless it is taken. */
    final boolean put(Object element) {
        @Nullable Object[] array = slots;
        int at = index;
        if (SLOT.getAcquire(array, at) != null) {
            return false;
        }
        if (at < array.length - 2) {
            SLOT.setRelease(array, at, element);
            index = at + 1;
        } else {
            // The link comes before the release: the taker needs it as soon as it sees the element, and then cuts it.
            if (array[at + 1] == null) {
                array[at + 1] = new Object[array.length];
            }
            Object[] next = (Object[]) Objects.requireNonNull(array[at + 1]);
            SLOT.setRelease(array, at, element);
            slots = next;
            index = FIRST;
        }
        steps++;
        return true;
    }

    /** Empties the slot and moves on, unless it is free. */
    @SuppressWarnings("ReferenceEquality") // A ring leads back to the same array.
    final @Nullable Object take() {
        @Nullable Object[] array = slots;
        int at = index;
        Object element = SLOT.getAcquire(array, at);
        if (element != null) {
            SLOT.setRelease(array, at, null);
            step(array, at);
            if (slots != array) {
                // A spent array in the old generation would keep all later ones alive through young collections.
                array[at + 1] = null;
            }
        }
        return element;
    }

    /** Replaces what is in the slot. Only while neither end moves. */
    final void replace(Object element) {
        SLOT.setRelease(slots, index, element);
    }

    /** Moves on and leaves the slot as it is. Only while neither end moves. */
    final void skip() {
        step(slots, index);
    }

    final BufferCursor copy() {
        BufferCursor copy = new BufferCursor(slots);
        copy.index = index;
        copy.steps = steps;
        return copy;
    }

    private void step(@Nullable Object[] array, int at) {
        steps++;
        if (at < array.length - 2) {
            index = at + 1;
        } else {
            slots = (Object[]) Objects.requireNonNull(array[at + 1]);
            index = FIRST;
        }
    }
}
