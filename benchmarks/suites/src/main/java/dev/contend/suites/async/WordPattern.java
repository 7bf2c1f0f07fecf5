package dev.contend.suites.async;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The bytes that travel: an endless row of 64-bit words, all different, so that any stretch of it can be checked. */
final class WordPattern {
    /** Odd, so that no two words are alike, and with bits in every byte. */
    private static final long STRIDE = 0x9E3779B97F4A7C15L;

    private WordPattern() {}

    /** Direct, or the JDK would copy it for each transfer. */
    static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }

    static void fill(ByteBuffer buffer, long firstWord) {
        buffer.clear();
        for (int i = 0; i < buffer.capacity() / Long.BYTES; i++) {
            buffer.putLong(i * Long.BYTES, word(firstWord + i));
        }
    }

    static void check(ByteBuffer buffer, long firstWord) {
        for (int i = 0; i < buffer.capacity() / Long.BYTES; i++) {
            if (buffer.getLong(i * Long.BYTES) != word(firstWord + i)) {
                throw new AssertionError("wrong bytes arrived for word " + (firstWord + i));
            }
        }
    }

    private static long word(long index) {
        return (index + 1) * STRIDE;
    }
}
