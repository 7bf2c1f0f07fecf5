package dev.contend.simulation;

import dev.contend.protocol.Message;
import java.util.Arrays;
import java.util.SortedMap;

/** Counts messages by type, for one thread. An algorithm has a handful of types, so a search beats a hash table. */
public final class MessageCounts {
    private String[] types = {};
    private long[] counts = {};

    @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // Only a short cut: equal names are found below.
    public void count(Message message) {
        String type = message.type();
        for (int i = 0; i < types.length; i++) {
            if (types[i] == type) {
                counts[i]++;
                return;
            }
        }
        int index = Arrays.asList(types).indexOf(type);
        if (index < 0) {
            index = types.length;
            types = Arrays.copyOf(types, index + 1);
            counts = Arrays.copyOf(counts, index + 1);
            types[index] = type;
        }
        counts[index]++;
    }

    public MessageCounts() {}

    /** Adds these counts to {@code sums}, and returns that. */
    public SortedMap<String, Long> addTo(SortedMap<String, Long> sums) {
        for (int i = 0; i < types.length; i++) {
            sums.merge(types[i], counts[i], Long::sum);
        }
        return sums;
    }
}
