package dev.contend.network.threaded;

import java.util.Comparator;
import java.util.TreeSet;

/** Actions that wait for their time, in nanoseconds since the start. It is not thread-safe. */
final class Timetable {
    static final long NEVER = Long.MAX_VALUE;

    /** Entries are taken by {@code rank}, then in the order in which they were added, and none before it is {@code due}. */
    record Entry(long rank, long number, long due, Runnable action) {}

    private final TreeSet<Entry> entries =
            new TreeSet<>(Comparator.comparingLong(Entry::rank).thenComparingLong(Entry::number));
    private long added;

    Entry add(long rank, long due, Runnable action) {
        Entry entry = new Entry(rank, added++, due, action);
        entries.add(entry);
        return entry;
    }

    void remove(Entry entry) {
        entries.remove(entry);
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    long nextDue() {
        return isEmpty() ? NEVER : entries.getFirst().due();
    }

    Entry take() {
        return entries.removeFirst();
    }
}
