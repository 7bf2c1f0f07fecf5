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

    private final Map<ByteBuffer, Integer> numbers = new HashMap<>();
    private final List<Message> messages = new ArrayList<>();

    int numberOf(Message message) {
        return numbers.computeIfAbsent(Fingerprint.of(message), _ -> {
            messages.add(message);
            return messages.size();
        });
    }

    Message get(int number) {
        return messages.get(number - 1);
    }
}
