package dev.contend.network;

import java.util.Comparator;
import java.util.TreeSet;

/** Actions that wait for their time, in nanoseconds since the start. It is not thread-safe. */
public final class TimerQueue {
    public static final long NEVER = Long.MAX_VALUE;

    /** Entries are taken by {@code rank}, then in the order in which they were added, and none before it is {@code due}. */
    public record Entry(long rank, long number, long due, Runnable action) {}

    private final TreeSet<Entry> entries =
            new TreeSet<>(Comparator.comparingLong(Entry::rank).thenComparingLong(Entry::number));
    private long added;

    public TimerQueue() {}

    public Entry add(long rank, long due, Runnable action) {
        Entry entry = new Entry(rank, added++, due, action);
        entries.add(entry);
        return entry;
    }

    public void remove(Entry entry) {
        entries.remove(entry);
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public long nextDue() {
        return isEmpty() ? NEVER : entries.getFirst().due();
    }

    public Entry take() {
        return entries.removeFirst();
    }
}
