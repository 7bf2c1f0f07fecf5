package dev.contend.ipc;

import dev.contend.internal.Deadline;
import dev.contend.internal.Waiter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileLock;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An array of bytes in mapped memory that a user's processes share by name, with atomic update. It starts empty, and
 * lasts while one of them has it open. A process that dies at any moment leaves the old value or the new, and no lock.
 */
public final class IpcStore implements AutoCloseable {
    /*
     * Design. The memory holds a version and two slots, of which the version's lowest bit names the current one. A writer
     * takes a file lock, fills the other slot and then raises the version, which is the only step that anyone sees. A
     * reader takes no lock: its slot cannot be written before the version has changed, so it copies and looks again.
     */

    private static final int MOST_BYTES = 1 << 28;
    private static final int VERSION_AT = 0;
    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final SharedFile file;
    private final ByteBuffer memory;
    private final int capacity;
    private final LockPoller polling = new LockPoller();
    private volatile boolean closed;

    private IpcStore(SharedFile file, int capacity) {
        this.file = file;
        this.memory = file.memory();
        this.capacity = capacity;
    }

    /**
     * Opens the store of this name, and makes it if nobody has it open.
     *
     * @param name 1 to 100 ASCII letters, digits, dots, hyphens and underscores
     * @param capacity the longest value, from 1 byte to 256 MiB
     * @throws IllegalArgumentException also if it is open with another capacity
     */
    public static IpcStore open(String name, int capacity) {
        if (capacity < 1 || capacity > MOST_BYTES) {
            throw new IllegalArgumentException("The capacity must be 1 to " + MOST_BYTES + " bytes, not " + capacity);
        }
        return new IpcStore(
                SharedFile.open(name, "store", capacity, Long.BYTES + 2 * (Integer.BYTES + capacity)), capacity);
    }

    /** Returns a copy of the value. It never waits for a writer. */
    public byte[] get() {
        while (true) {
            byte[] value = read(version());
            if (value != null) {
                return value;
            }
        }
    }

    /**
     * Replaces the value by a function of it in one atomic step, and returns the new value. It waits only while another
     * writer copies its value in.
     *
     * @param change gets a copy, which it may alter and return. It runs with no lock held, and again if another writer
     *     gets in first, so it must have no side effects. If it throws, nothing is stored
     * @throws IllegalArgumentException if the new value is longer than the capacity
     */
    public byte[] update(UnaryOperator<byte[]> change) throws InterruptedException {
        Objects.requireNonNull(change, "The change is null");
        while (true) {
            Waiter.checkInterrupt();
            long seen = version();
            byte[] current = read(seen);
            if (current != null) {
                var write = new Write(seen, checked(change.apply(current)));
                if (!write.decide()) {
                    polling.await(write::decide, Deadline.NEVER);
                }
                if (write.stored) {
                    return write.value;
                }
            }
        }
    }

    private final class Write {
        final long seen;
        final byte[] value;
        boolean stored;

        Write(long seen, byte[] value) {
            this.seen = seen;
            this.value = value;
        }

        /** Stores the value or finds it outdated. Returns false if another writer has the lock. */
        boolean decide() {
            synchronized (IpcStore.this) {
                if (version() != seen) {
                    return true;
                }
                FileLock lock = file.tryLock(0);
                if (lock == null) {
                    return false;
                }
                try {
                    if (version() == seen) {
                        int at = slot(seen + 1);
                        memory.putInt(at, value.length).put(at + Integer.BYTES, value);
                        LONGS.setVolatile(memory, VERSION_AT, seen + 1);
                        stored = true;
                    }
                    return true;
                } finally {
                    SharedFile.unlock(lock);
                }
            }
        }
    }

    private byte[] checked(byte[] value) {
        if (Objects.requireNonNull(value, "A store holds no null").length > capacity) {
            throw new IllegalArgumentException(
                    "The value has " + value.length + " bytes, and the store holds " + capacity);
        }
        return value;
    }

    /** Returns null if the version has passed. */
    private byte @Nullable [] read(long version) {
        int at = slot(version);
        // A length that is being overwritten may be anything.
        byte[] value = new byte[Math.clamp(memory.getInt(at), 0, capacity)];
        memory.get(at + Integer.BYTES, value);
        // Without this, part of the copy could be made after the second look.
        VarHandle.acquireFence();
        return version() == version ? value : null;
    }

    private long version() {
        if (closed) {
            throw new IllegalStateException("The store is closed");
        }
        return (long) LONGS.getVolatile(memory, VERSION_AT);
    }

    private int slot(long version) {
        return Long.BYTES + (int) (version & 1) * (Integer.BYTES + capacity);
    }

    /** Later calls on this handle get an {@link IllegalStateException}. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            file.close();
        }
    }
}
