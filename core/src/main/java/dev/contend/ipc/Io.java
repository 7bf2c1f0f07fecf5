package dev.contend.ipc;

import dev.contend.internal.Deadline;
import dev.contend.internal.Exits;
import dev.contend.internal.Failures;
import dev.contend.sync.Semaphore;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.CompletableFuture;

/** Small steps of I/O that the package shares. */
final class Io {
    private Io() {}

    interface Action<T> {
        T run() throws IOException;
    }

    /** Runs an action on a thread of its own, since an interrupt would close the file that it works on. */
    static <T> T shielded(Action<T> action) {
        var outcome = new CompletableFuture<T>();
        Exits.await(daemon("contend-ipc-files", () -> {
            try {
                outcome.complete(action.run());
            } catch (Throwable e) {
                outcome.completeExceptionally(e);
            }
        }));
        if (outcome.isCompletedExceptionally()) {
            Throwable failure = outcome.exceptionNow();
            throw failure instanceof IOException io ? unchecked(io) : Failures.unchecked(failure);
        }
        return outcome.resultNow();
    }

    static boolean acquire(Semaphore turn, Deadline deadline) throws InterruptedException {
        if (deadline.isLimited()) {
            return turn.tryAcquire(deadline.remaining());
        }
        turn.acquire();
        return true;
    }

    static UncheckedIOException unchecked(IOException e) {
        return new UncheckedIOException(e.toString(), e);
    }

    static Thread daemon(String name, Runnable task) {
        return Thread.ofPlatform().name(name).daemon().start(task);
    }

    /** Really writes the zeros, so that a full disk is an exception now instead of a fault in mapped memory later. */
    static void fillWithZeros(FileChannel file, long bytes) throws IOException {
        ByteBuffer zeros = ByteBuffer.allocate(1 << 16);
        for (long at = 0; at < bytes; ) {
            at += file.write(zeros.clear().limit((int) Math.min(zeros.capacity(), bytes - at)), at);
        }
    }

    static void closeQuietly(Closeable resource) {
        try {
            resource.close();
        } catch (IOException _) {
            // The descriptor is gone all the same, and nothing was waiting to be written.
        }
    }
}
