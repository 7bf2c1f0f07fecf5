package dev.contend.suites.async;

import dev.contend.fiber.EventLoop;
import dev.contend.fiber.Routine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How an urgent handler and the computations share the machine for one turn. A burst that has begun is finished. */
interface CoreSharing {
    void run(UrgentEvents alerts, List<Computation> computations, long burstNanos) throws InterruptedException;

    /** The handler sleeps until each event, and a computation yields after each burst. */
    static CoreSharing among(SequentialWorkers workers) {
        return (alerts, computations, burstNanos) -> {
            var routines = new ArrayList<Routine>();
            routines.add(() -> {
                while (alerts.hasNext()) {
                    Duration wait = alerts.untilNext();
                    if (wait.isPositive()) {
                        workers.sleep(wait);
                    }
                    alerts.handle();
                }
            });
            for (Computation computation : computations) {
                routines.add(() -> {
                    while (alerts.isTurnOn()) {
                        computation.burst(burstNanos);
                        workers.letOthersRun();
                    }
                });
            }
            workers.start(routines).await();
        };
    }

    /** The handler is a delayed callback, and each burst is a callback that queues the next. */
    static CoreSharing onEventLoop() {
        return (alerts, computations, burstNanos) -> {
            var failures = new ArrayList<Throwable>();
            try (EventLoop loop = EventLoop.start(failures::add)) {
                loop.execute(() -> {
                    handleLater(loop, alerts);
                    computations.forEach(computation -> computeLater(loop, alerts, computation, burstNanos));
                });
            }
            if (!failures.isEmpty()) {
                throw new IllegalStateException("a callback failed", failures.getFirst());
            }
        };
    }

    private static void handleLater(EventLoop loop, UrgentEvents alerts) {
        if (alerts.hasNext()) {
            loop.after(alerts.untilNext(), () -> {
                alerts.handle();
                handleLater(loop, alerts);
            });
        }
    }

    private static void computeLater(EventLoop loop, UrgentEvents alerts, Computation computation, long burstNanos) {
        loop.execute(() -> {
            if (alerts.isTurnOn()) {
                computation.burst(burstNanos);
                computeLater(loop, alerts, computation, burstNanos);
            }
        });
    }
}
