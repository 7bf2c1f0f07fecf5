package dev.contend.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What is due, by time and then in the order of adding. It is a timing wheel (Varghese and Lauck, 1987) with a line for
 * each of the coming ticks, so that a million messages in flight take no more steps each than ten. Whatever is due later
 * than the wheel reaches waits in a sorted map.
 *
 * <p>An entry is an item and two numbers. A line keeps them side by side in pages, since an object for each would cost
 * a cache miss for each once they outgrow the cache, and that is most of a message's time.
 */
final class EventQueue {
    /** Gets an entry when it is due, and may add others. */
    interface Handler {
        void handle(Object item, long first, long second);
    }

    /** Four times the usual delay, and as many as two levels of 64 bits can index. */
    private static final int TICKS = Long.SIZE * Long.SIZE;

    private static final int SMALLEST_PAGE = 4;
    private static final int LARGEST_PAGE = 128;

    private static final class Page {
        final @Nullable Object[] items;
        final long[] numbers;
        int taken;
        int added;
        Page next = this;

        Page(int capacity) {
            items = new Object[capacity];
            numbers = new long[2 * capacity];
        }
    }

    private record Entry(Object item, long first, long second) {}

    /** Each line is a ring of pages, held by its last. */
    private final @Nullable Page[] lines = new Page[TICKS];

    /** The emptied pages: a stack, whose bottom links to itself. */
    private @Nullable Page spare;

    private final long[] busyLines = new long[Long.SIZE];
    private long busyWords;
    private final NavigableMap<Long, List<Entry>> later = new TreeMap<>();
    private long firstLater = Long.MAX_VALUE;
    private long now;

    long now() {
        return now;
    }

    void add(long due, Object item, long first, long second) {
        if (due - now >= TICKS) {
            later.computeIfAbsent(due, _ -> new ArrayList<>(1)).add(new Entry(item, first, second));
            firstLater = Math.min(firstLater, due);
            return;
        }
        int line = (int) due & (TICKS - 1);
        Page page = lines[line];
        if (page == null || page.added == page.items.length) {
            page = extend(line, page);
        }
        int index = page.added++;
        page.items[index] = item;
        page.numbers[2 * index] = first;
        page.numbers[2 * index + 1] = second;
    }

    @SuppressWarnings("ReferenceEquality") // A page is its identity.
    private Page extend(int line, @Nullable Page last) {
        Page page = spare;
        if (page == null) {
            page = new Page(last == null ? SMALLEST_PAGE : Math.min(4 * last.added, LARGEST_PAGE));
        } else {
            spare = page.next == page ? null : page.next;
        }
        if (last == null) {
            page.next = page;
            busyLines[line / Long.SIZE] |= 1L << line;
            busyWords |= 1L << (line / Long.SIZE);
        } else {
            page.next = last.next;
            last.next = page;
        }
        lines[line] = page;
        return page;
    }

    /** Moves the clock to the next entry and hands that over. Returns false if there is none. */
    boolean next(Handler handler) {
        if (lines[(int) now & (TICKS - 1)] == null && !advance()) {
            return false;
        }
        int line = (int) now & (TICKS - 1);
        Page last = Objects.requireNonNull(lines[line]);
        Page page = last.next;
        int index = page.taken++;
        Object item = Objects.requireNonNull(page.items[index]);
        page.items[index] = null;
        if (page.taken == page.added) {
            retire(line, page, last);
        }
        handler.handle(item, page.numbers[2 * index], page.numbers[2 * index + 1]);
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // A page is its identity.
    private void retire(int line, Page page, Page last) {
        if (page == last) {
            lines[line] = null;
            if ((busyLines[line / Long.SIZE] &= ~(1L << line)) == 0) {
                busyWords &= ~(1L << (line / Long.SIZE));
            }
        } else {
            last.next = page.next;
        }
        page.taken = 0;
        page.added = 0;
        page.next = spare == null ? page : spare;
        spare = page;
    }

    private boolean advance() {
        if (busyWords != 0) {
            int line = (int) now & (TICKS - 1);
            now += (nextBusyLine(line) - line) & (TICKS - 1);
        } else if (later.isEmpty()) {
            return false;
        } else {
            now = firstLater;
        }
        // As soon as the wheel reaches them, so that they stay ahead of what is added for the same tick from now on.
        while (firstLater - now < TICKS) {
            for (Entry entry : Objects.requireNonNull(later.remove(firstLater))) {
                add(firstLater, entry.item, entry.first, entry.second);
            }
            firstLater = later.isEmpty() ? Long.MAX_VALUE : later.firstKey();
        }
        return true;
    }

    private int nextBusyLine(int from) {
        int word = from / Long.SIZE;
        long rest = busyLines[word] >>> from;
        if (rest != 0) {
            return from + Long.numberOfTrailingZeros(rest);
        }
        word = (word + 1 + Long.numberOfTrailingZeros(Long.rotateRight(busyWords, word + 1))) % Long.SIZE;
        return word * Long.SIZE + Long.numberOfTrailingZeros(busyLines[word]);
    }

    /** Anything on the {@link EventQueue} but a plain message or command. It is a class, which is quicker to tell from those. */
    abstract static class ScheduledEvent {
        /** Returns false if it had been called off. */
        abstract boolean happen();
    }
}
