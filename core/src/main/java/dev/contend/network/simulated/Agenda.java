package dev.contend.network.simulated;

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
 */
final class Agenda {
    /** Four times the usual delay, and as many as two levels of 64 bits can index. */
    private static final int TICKS = Long.SIZE * Long.SIZE;

    /** Each line is a ring, held by its last. */
    private final @Nullable Occurrence[] lines = new Occurrence[TICKS];

    private final long[] busyLines = new long[Long.SIZE];
    private long busyWords;
    private final NavigableMap<Long, List<Occurrence>> later = new TreeMap<>();
    private long firstLater = Long.MAX_VALUE;
    private long now;

    long now() {
        return now;
    }

    void add(Occurrence occurrence, long due) {
        occurrence.due = due;
        if (due - now >= TICKS) {
            later.computeIfAbsent(due, _ -> new ArrayList<>(1)).add(occurrence);
            firstLater = Math.min(firstLater, due);
            return;
        }
        int line = (int) due & (TICKS - 1);
        Occurrence last = lines[line];
        if (last == null) {
            occurrence.next = occurrence;
            busyLines[line / Long.SIZE] |= 1L << line;
            busyWords |= 1L << (line / Long.SIZE);
        } else {
            occurrence.next = last.next;
            last.next = occurrence;
        }
        lines[line] = occurrence;
    }

    /** Takes the next, and moves the clock to it. */
    @SuppressWarnings("ReferenceEquality") // An occurrence is its identity.
    @Nullable
    Occurrence poll() {
        if (lines[(int) now & (TICKS - 1)] == null && !advance()) {
            return null;
        }
        int line = (int) now & (TICKS - 1);
        Occurrence last = Objects.requireNonNull(lines[line]);
        Occurrence first = Objects.requireNonNull(last.next);
        if (first == last) {
            lines[line] = null;
            if ((busyLines[line / Long.SIZE] &= ~(1L << line)) == 0) {
                busyWords &= ~(1L << (line / Long.SIZE));
            }
        } else {
            last.next = first.next;
        }
        return first;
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
            List<Occurrence> reached =
                    Objects.requireNonNull(later.pollFirstEntry()).getValue();
            firstLater = later.isEmpty() ? Long.MAX_VALUE : later.firstKey();
            reached.forEach(occurrence -> add(occurrence, occurrence.due));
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
}
