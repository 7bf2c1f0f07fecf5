package dev.contend.internal;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Reports the failures that nobody has joined after a while, or when the JVM exits. */
final class UnjoinedFailures {
    /** Long enough that starting something and then joining it reports nothing, and short for a person who watches. */
    private static final Executor AFTER_GRACE = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run);

    private static final Duration HANDLERS_TIME = Duration.ofSeconds(2);

    private static final Set<Failures> WATCHED = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime()
                    .addShutdownHook(Thread.ofPlatform()
                            .name("contend-unclaimed-failures")
                            .unstarted(UnjoinedFailures::reportAtExit));
        } catch (IllegalStateException _) {
            // The JVM is exiting already, so only the grace period is left to report by.
        }
    }

    private UnjoinedFailures() {}

    static void watch(Failures failures) {
        if (WATCHED.add(failures)) {
            // On a thread of its own, since the handler is a user's code and the timer is the whole JVM's.
            AFTER_GRACE.execute(() -> {
                if (WATCHED.contains(failures)) {
                    Thread.startVirtualThread(() -> report(failures, false));
                }
            });
        }
    }

    private static void report(Failures failures, boolean lastChance) {
        Runnable report = failures.takeReport(lastChance);
        if (report != null) {
            report.run();
        }
    }

    /** A handler that calls {@link System#exit} during an exit never returns, so it is not waited for long. */
    private static void reportAtExit() {
        try {
            Thread.ofPlatform()
                    .daemon()
                    .start(() -> WATCHED.forEach(failures -> report(failures, true)))
                    .join(HANDLERS_TIME);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    static void forget(Failures failures) {
        WATCHED.remove(failures);
    }
}
