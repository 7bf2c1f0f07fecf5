package dev.contend.channel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The slots of a buffer whose elements have been removed from the middle. Closing each gap at once would make an
 * executor's purge quadratic, so a removal only leaves a mark, which the head passes over when it gets there.
 *
 * <p>All of it needs the channel's lock, and while there are holes no operation may bypass that. The head never rests on
 * one. Elements move only towards the tail, so one that was seen at a position is there or after it.
 */
@SuppressWarnings("ReferenceEquality") // A user's equals must not run under the channel's lock.
final class Tombstones {
    private static final Object HOLE = new Object();

    private final BufferCursor head;
    private final BufferCursor tail;
    private int count;

    /** Where the last removal was. An iterator's next one is a little further on. */
    private @Nullable BufferCursor bookmark;

    Tombstones(BufferCursor head, BufferCursor tail) {
        this.head = head;
        this.tail = tail;
    }

    int count() {
        return count;
    }

    /** Removes this very object, if it is at {@code position} or after it. */
    boolean remove(Object element, int position) {
        BufferCursor last = bookmark;
        boolean near = last != null && last.steps() - head.steps() >= 0 && position - last.steps() >= 0;
        BufferCursor seeker = last != null && near ? last : head.copy();
        while (seeker.steps() != tail.steps() && (seeker.steps() - position < 0 || seeker.peek() != element)) {
            seeker.skip();
        }
        if (seeker.steps() == tail.steps()) {
            return false;
        }
        seeker.replace(HOLE);
        count++;
        bookmark = seeker;
        pass();
        return true;
    }

    /** Moves the head on to the next element. Call whenever it has moved. */
    void pass() {
        while (count > 0 && head.peek() == HOLE) {
            head.take();
            count--;
        }
        if (count == 0 && bookmark != null) {
            // It could keep a spent array alive, and its position would in the end wrap round.
            bookmark = null;
        }
    }

    /** Adds the oldest elements, up to so many, to the list. */
    void copyElements(List<Object> into, int most) {
        BufferCursor reader = head.copy();
        for (int copied = 0; copied < most && reader.steps() != tail.steps(); reader.skip()) {
            Object element = Objects.requireNonNull(reader.peek());
            if (element != HOLE) {
                into.add(element);
                copied++;
            }
        }
    }

    /** Moves up the elements before the last hole, so that the holes come first and their slots fall free. */
    void close() {
        if (count > 0) {
            List<Object> slots = new ArrayList<>(Collections.nCopies(count, HOLE));
            BufferCursor reader = head.copy();
            for (int ahead = count; ahead > 0; reader.skip()) {
                Object element = Objects.requireNonNull(reader.peek());
                if (element == HOLE) {
                    ahead--;
                } else {
                    slots.add(element);
                }
            }
            BufferCursor writer = head.copy();
            for (int i = 0; i < slots.size(); i++, writer.skip()) {
                writer.replace(slots.get(i));
            }
            pass();
        }
    }
}
