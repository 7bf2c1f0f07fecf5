package dev.contend.simulation.search;

import dev.contend.protocol.Message;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the distinct messages of a search, from 1. */
final class MessageTable {
    static final int NONE = 0;

    private record Entry(Message message, ByteBuffer fingerprint) {}

    private final Map<ByteBuffer, Integer> numbers = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();

    int numberOf(Message message) {
        return numbers.computeIfAbsent(Fingerprint.of(message), fingerprint -> {
            entries.add(new Entry(message, fingerprint));
            return entries.size();
        });
    }

    Message get(int number) {
        return entries.get(number - 1).message();
    }

    /** One object stands for all equal messages, so a change to it would spoil the whole search. */
    void requireUnchanged(int number) {
        if (number != NONE
                && !Fingerprint.of(get(number)).equals(entries.get(number - 1).fingerprint())) {
            throw new AlgorithmException("A node changes a " + get(number).type()
                    + " that it has received.\nMessages are immutable: copy what it carries.");
        }
    }
}
