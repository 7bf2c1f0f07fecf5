package dev.contend.ipc;

import dev.contend.internal.Interrupts;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The threads that finish sending what counts as sent. They keep the JVM alive, and {@link System#exit} waits for them. */
final class PendingWrites {
    /** An exit must come even if the peer reads no more. It is then told that elements are missing. */
    private static final Duration LONGEST_DELAY_OF_AN_EXIT = Duration.ofSeconds(5);

    private static final Set<Thread> RUNNING = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(PendingWrites::awaitAll, "contend-ipc-deliveries"));
        } catch (IllegalStateException _) {
            // The JVM is exiting already.
        }
    }

    private PendingWrites() {}

    interface Delivery {
        void run() throws InterruptedException;
    }

    static void start(String name, Delivery delivery) {
        // Held until the thread is listed, which must come before it takes itself off.
        synchronized (RUNNING) {
            RUNNING.add(Thread.ofPlatform().name(name).daemon(false).start(() -> finish(delivery)));
        }
    }

    private static void finish(Delivery delivery) {
        try {
            delivery.run();
        } catch (InterruptedException _) {
            // Somebody wants every thread to end. The peer will be told if an element is missing.
        } finally {
            synchronized (RUNNING) {
                RUNNING.remove(Thread.currentThread());
            }
        }
    }

    private static void awaitAll() {
        long deadline = System.nanoTime() + LONGEST_DELAY_OF_AN_EXIT.toNanos();
        for (Thread thread : RUNNING) {
            Interrupts.awaitRegardless(() -> thread.join(Duration.ofNanos(deadline - System.nanoTime())));
        }
    }
}
