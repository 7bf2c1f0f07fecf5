package dev.contend.ipc;

import dev.contend.internal.Deadline;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileLock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A counting semaphore that a user's processes share by name. It lasts while one of them has it open.
 *
 * <p>Each of the permits that it was opened with is lent to the handle that acquires it, and comes back when that handle
 * is closed or its process ends in any way. Any handle may release, also one that has acquired nothing. That is a signal,
 * or a release for another: a permit that is lent at that moment will not come back a second time. The permit that such a
 * release adds belongs to nobody, so it is used up by whoever acquires it.
 *
 * <p>Waiters in different processes are served in no order, and one may notice a free permit up to 10 ms late.
 */
public final class IpcSemaphore implements AutoCloseable {
    /** Each permit is a file lock, and finding none free takes a system call for each. */
    private static final int MOST_PERMITS = 1024;

    // The shared memory counts the permits that belong to nobody, and then has a state for each of the others.
    private static final int SIGNALS_AT = 0;
    private static final int FREE = 0;

    /** Stays when its holder dies, so only the file lock tells whether the permit is free. */
    private static final int LENT = 1;

    /** Somebody has released it for its holder, and a signal has taken its place. */
    private static final int RETIRED = 2;

    private static final VarHandle WORD = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private record Loan(int permit, FileLock lock) {}

    private final SharedFile file;
    private final ByteBuffer memory;
    private final int permits;
    private final LockPoller polling = new LockPoller();
    private final Deque<Loan> loans = new ArrayDeque<>();

    /** How many more signals this handle has acquired than it has released. */
    private long signalsTaken;

    private int next;
    private boolean closed;

    private IpcSemaphore(SharedFile file, int permits) {
        this.file = file;
        this.memory = file.memory();
        this.permits = permits;
    }

    /**
     * Opens the semaphore of this name, and makes it if nobody has it open.
     *
     * @param name 1 to 100 ASCII letters, digits, dots, hyphens and underscores
     * @param permits from 0 to 1,024
     * @throws IllegalArgumentException also if it is open with another number of permits
     */
    public static IpcSemaphore open(String name, int permits) {
        if (permits < 0 || permits > MOST_PERMITS) {
            throw new IllegalArgumentException("The permits must number 0 to " + MOST_PERMITS + ", not " + permits);
        }
        return new IpcSemaphore(SharedFile.open(name, "semaphore", permits, stateAt(permits)), permits);
    }

    /** Takes a permit, waiting for one. */
    public void acquire() throws InterruptedException {
        polling.await(this::tryAcquire, Deadline.NEVER);
    }

    /** Like {@link #acquire}, but returns false when the time is up. */
    public boolean tryAcquire(Duration timeout) throws InterruptedException {
        return polling.await(this::tryAcquire, Deadline.after(timeout));
    }

    /** Like {@link #acquire}, but returns false instead of waiting. */
    public synchronized boolean tryAcquire() {
        checkOpen();
        checkNotDeleted();
        return borrow() || takeSignal();
    }

    private boolean borrow() {
        for (int tried = 0; tried < permits; tried++) {
            int permit = next;
            next = (next + 1) % permits;
            FileLock lock = state(permit) == RETIRED ? null : file.tryLock(permit);
            if (lock != null) {
                if (!file.isDeleted() && (change(permit, FREE, LENT) || state(permit) == LENT)) {
                    loans.push(new Loan(permit, lock));
                    return true;
                }
                SharedFile.unlock(lock);
                checkNotDeleted();
            }
        }
        return false;
    }

    private boolean takeSignal() {
        for (long seen; (seen = (long) WORD.getVolatile(memory, SIGNALS_AT)) > 0; ) {
            if (WORD.compareAndSet(memory, SIGNALS_AT, seen, seen - 1)) {
                signalsTaken++;
                return true;
            }
        }
        return false;
    }

    /** Gives back a permit that this handle holds, or else adds one. */
    public synchronized void release() {
        checkOpen();
        while (!loans.isEmpty()) {
            if (repay(loans.pop())) {
                return;
            }
        }
        if (signalsTaken > 0) {
            signalsTaken--;
        } else {
            retireOne();
        }
        var _ = (long) WORD.getAndAdd(memory, SIGNALS_AT, 1L);
    }

    /** Returns false if somebody has released it for this handle. */
    private boolean repay(Loan loan) {
        boolean owed = change(loan.permit, LENT, FREE);
        SharedFile.unlock(loan.lock);
        return owed;
    }

    /** A permit whose holder has died is back already, and is passed over. */
    private void retireOne() {
        for (int permit = 0; permit < permits; permit++) {
            if (state(permit) == LENT) {
                FileLock unheld = file.tryLock(permit);
                if (unheld != null) {
                    repay(new Loan(permit, unheld));
                } else if (change(permit, LENT, RETIRED)) {
                    return;
                }
            }
        }
    }

    private static int stateAt(int permit) {
        return (1 + permit) * Long.BYTES;
    }

    private long state(int permit) {
        return (long) WORD.getVolatile(memory, stateAt(permit));
    }

    private boolean change(int permit, long from, long to) {
        return WORD.compareAndSet(memory, stateAt(permit), from, to);
    }

    private void checkNotDeleted() {
        if (file.isDeleted()) {
            throw new IllegalStateException("The semaphore is closed, since the JVM is exiting");
        }
    }

    /** Gives back the permits that were lent to this handle. Its waiters and later calls get an {@link IllegalStateException}. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            loans.forEach(this::repay);
            loans.clear();
            file.close();
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The semaphore is closed");
        }
    }
}
