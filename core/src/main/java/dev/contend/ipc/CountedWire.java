package dev.contend.ipc;

import java.io.Closeable;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * Two one-way lanes, whose ends count in shared memory what they have written and read, as in Lamport's queue. The
 * counts tell how much can be moved without waiting, which Java cannot ask a pipe.
 *
 * <p>An end that is about to sleep raises a flag and then looks at the other's count. The other raises its count and
 * then looks at the flag, and if that is up, rings through the control socket. All four steps are volatile, or both could
 * miss the other's.
 */
final class CountedWire implements Wire {
    /** Holds the bytes on their way. Its callers know that there are enough, or that there is room. */
    interface Lane extends Closeable {
        int capacity();

        void put(long position, ByteBuffer from, int bytes) throws IOException;

        void take(long position, ByteBuffer into, int bytes) throws IOException;
    }

    /** Two cache lines for each word, since processors fetch them in pairs. */
    private static final int SPACING = 128;

    private static final int WRITTEN = 0;
    private static final int READ = SPACING;
    private static final int READER_SLEEPS = 2 * SPACING;
    private static final int WRITER_SLEEPS = 3 * SPACING;
    private static final int LANE_BYTES = 4 * SPACING;

    /** What the counts and flags take at the start of the memory. */
    static final int BYTES = 2 * LANE_BYTES;

    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final ByteBuffer memory;
    private final ControlSocket controlSocket;
    private final Lane out;
    private final Lane in;
    private final int outAt;
    private final int inAt;
    private long written;
    private long read;

    /** The peer's count as last seen, which spares the writer its cache line while there is room. */
    private long readByPeer;

    /** The end whose {@code side} is 0 writes to the first lane, and the other to the second. */
    CountedWire(ByteBuffer memory, List<Lane> lanes, int side, ControlSocket controlSocket) {
        this.memory = memory;
        this.controlSocket = controlSocket;
        out = lanes.get(side);
        in = lanes.get(1 - side);
        outAt = side * LANE_BYTES;
        inAt = (1 - side) * LANE_BYTES;
    }

    @Override
    public int read(ByteBuffer into) {
        boolean gone = controlSocket.isPeerGone();
        int bytes = Math.clamp(get(inAt + WRITTEN) - read, 0, Math.min(in.capacity(), into.remaining()));
        if (bytes == 0) {
            return gone ? -1 : 0;
        }
        try {
            in.take(read, into, bytes);
        } catch (IOException _) {
            controlSocket.wireBroke();
            return gone ? -1 : 0;
        }
        read += bytes;
        publish(inAt + READ, read, inAt + WRITER_SLEEPS);
        return bytes;
    }

    @Override
    public int write(ByteBuffer from) {
        if (room() < from.remaining()) {
            readByPeer = get(outAt + READ);
        }
        int bytes = Math.min(room(), from.remaining());
        if (bytes > 0) {
            try {
                out.put(written, from, bytes);
            } catch (IOException _) {
                controlSocket.wireBroke();
                return 0;
            }
            written += bytes;
            publish(outAt + WRITTEN, written, outAt + READER_SLEEPS);
        }
        return bytes;
    }

    private int room() {
        return Math.clamp(out.capacity() - (written - readByPeer), 0, out.capacity());
    }

    private void publish(int countAt, long count, int sleeperAt) {
        LONGS.setVolatile(memory, countAt, count);
        if (get(sleeperAt) != 0) {
            LONGS.setVolatile(memory, sleeperAt, 0L);
            controlSocket.ringPeer();
        }
    }

    private long get(int at) {
        return (long) LONGS.getVolatile(memory, at);
    }

    @Override
    public void ringOnInput() {
        LONGS.setVolatile(memory, inAt + READER_SLEEPS, 1L);
    }

    @Override
    public void ringOnRoom() {
        LONGS.setVolatile(memory, outAt + WRITER_SLEEPS, 1L);
    }

    @Override
    public void close() throws IOException {
        try (in) {
            out.close();
        }
    }
}
