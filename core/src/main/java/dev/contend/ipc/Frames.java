package dev.contend.ipc;

import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * An element on the wire: its length, its number, a check of those two, its CRC-32C, and its bytes. The header has a
 * check of its own so that a wrong length is found at once, instead of being waited for.
 */
final class Frames {
    static final int HEADER_BYTES = 4 * Integer.BYTES;

    /** Holds any datagram. */
    static final int USUAL_BUFFER_BYTES = 1 << 17;

    private static final int NUMBER_AT = Integer.BYTES;
    private static final int CHECK_AT = 2 * Integer.BYTES;
    private static final int CRC_AT = 3 * Integer.BYTES;

    private Frames() {}

    static void put(ByteBuffer into, int number, byte[] element) {
        into.putInt(element.length)
                .putInt(number)
                .putInt(check(element.length, number))
                .putInt(crc(element))
                .put(element);
    }

    /** The length of the frame at the buffer's position, with its header, which must be there. */
    static int length(ByteBuffer from, int mostBytes) throws StreamCorruptedException {
        int length = from.getInt(from.position());
        if (from.getInt(from.position() + CHECK_AT) != check(length, number(from))) {
            throw new StreamCorruptedException("A frame's header is corrupt");
        }
        if (length < 0 || length > mostBytes) {
            throw new StreamCorruptedException(
                    "A frame has " + Integer.toUnsignedString(length) + " bytes, and the limit is " + mostBytes);
        }
        return HEADER_BYTES + length;
    }

    static int number(ByteBuffer from) {
        return from.getInt(from.position() + NUMBER_AT);
    }

    static byte[] take(ByteBuffer from, int length) throws StreamCorruptedException {
        int start = from.position();
        byte[] element = new byte[length - HEADER_BYTES];
        from.position(start + HEADER_BYTES).get(element);
        if (from.getInt(start + CRC_AT) != crc(element)) {
            throw new StreamCorruptedException("A frame's contents are corrupt");
        }
        return element;
    }

    /** Changes with either argument, and is not 0 for zeros. */
    static int check(int length, int number) {
        return ~(length * 0x9E3779B1 + number);
    }

    private static int crc(byte[] element) {
        var crc = new CRC32C();
        crc.update(element, 0, element.length);
        return (int) crc.getValue();
    }
}
