package dev.contend.ipc;

import java.nio.channels.FileLock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A counting semaphore that a user's processes share by name. It lasts while one of them has it open.
 *
 * <p>A permit belongs to the handle that acquired it, whichever thread did so. It comes back when that handle releases
 * it or is closed, or its process ends in any way. So this limits the use of something; to signal, use a channel.
 *
 * <p>Waiters in different processes are served in no order, and one may notice a free permit up to 10 ms late.
 */
public final class IpcSemaphore implements AutoCloseable {
    /** Each permit is a file lock, and finding none free takes a system call for each. */
    private static final int MOST_PERMITS = 1024;

    private final SharedFile file;
    private final int permits;
    private final Polling polling = new Polling();
    private final Deque<FileLock> held = new ArrayDeque<>();
    private int next;
    private boolean closed;

    private IpcSemaphore(SharedFile file, int permits) {
        this.file = file;
        this.permits = permits;
    }

    /**
     * Opens the semaphore of this name, and makes it if nobody has it open.
     *
     * @param name 1 to 100 ASCII letters, digits, dots, hyphens and underscores
     * @param permits from 1 to 1,024
     * @throws IllegalArgumentException also if it is open with another number of permits
     */
    public static IpcSemaphore open(String name, int permits) {
        if (permits < 1 || permits > MOST_PERMITS) {
            throw new IllegalArgumentException("The permits must number 1 to " + MOST_PERMITS + ", not " + permits);
        }
        return new IpcSemaphore(SharedFile.open(name, "semaphore", permits, 0), permits);
    }

    /** Takes a permit, waiting for one. */
    public void acquire() throws InterruptedException {
        polling.await(this::tryAcquire, Patience.ENDLESS);
    }

    /** Like {@link #acquire}, but returns false when the time is up. */
    public boolean tryAcquire(Duration timeout) throws InterruptedException {
        return polling.await(this::tryAcquire, Patience.of(timeout));
    }

    /** Like {@link #acquire}, but returns false instead of waiting. */
    public synchronized boolean tryAcquire() {
        checkOpen();
        for (int tried = 0; tried < permits; tried++) {
            FileLock permit = file.tryLock(next);
            next = (next + 1) % permits;
            if (permit != null) {
                if (file.isDeleted()) {
                    SharedFile.unlock(permit);
                    throw new IllegalStateException("The semaphore is closed, since the JVM is exiting");
                }
                held.push(permit);
                return true;
            }
        }
        return false;
    }

    /**
     * Gives a permit back.
     *
     * @throws IllegalStateException if this handle holds none
     */
    public synchronized void release() {
        checkOpen();
        if (held.isEmpty()) {
            throw new IllegalStateException("This handle holds no permit");
        }
        SharedFile.unlock(held.pop());
    }

    /** Gives back this handle's permits. Its waiters and later calls get an {@link IllegalStateException}. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            held.forEach(SharedFile::unlock);
            held.clear();
            file.close();
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The semaphore is closed");
        }
    }
}
