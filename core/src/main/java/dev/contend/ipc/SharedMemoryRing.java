package dev.contend.ipc;

import java.nio.ByteBuffer;

/** A ring of bytes in mapped memory. The collector unmaps it, so a late access cannot fault. */
final class SharedMemoryRing implements CountedWire.Lane {
    /** A power of two, near what a socket holds, and small enough to stay in a core's own cache. */
    static final int BYTES = 1 << 18;

    private final ByteBuffer ring;

    SharedMemoryRing(ByteBuffer ring) {
        this.ring = ring;
    }

    @Override
    public int capacity() {
        return BYTES;
    }

    @Override
    public void put(long position, ByteBuffer from, int bytes) {
        int at = (int) (position & (BYTES - 1));
        int first = Math.min(bytes, BYTES - at);
        ring.put(at, from, from.position(), first);
        if (first < bytes) {
            ring.put(0, from, from.position() + first, bytes - first);
        }
        from.position(from.position() + bytes);
    }

    @Override
    public void take(long position, ByteBuffer into, int bytes) {
        int at = (int) (position & (BYTES - 1));
        int first = Math.min(bytes, BYTES - at);
        into.put(into.position(), ring, at, first);
        if (first < bytes) {
            into.put(into.position() + first, ring, 0, bytes - first);
        }
        into.position(into.position() + bytes);
    }

    @Override
    public void close() {}
}
