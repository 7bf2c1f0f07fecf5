package dev.contend.suites.worker;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** What workers run on. */
public enum ThreadKind implements WorkerHost {
    PLATFORM,
    VIRTUAL;

    public static ThreadKind named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** Platform threads are daemons, so that one stuck in a broken contender cannot keep its JVM alive. */
    public Thread.Builder builder() {
        return this == PLATFORM ? Thread.ofPlatform().daemon() : Thread.ofVirtual();
    }

    public Thread start(String name, Runnable body) {
        return builder().name(name).start(body);
    }

    /** Runs the call on a new thread of this kind, waits for it, and throws what it threw. */
    public void run(Callable<?> call) throws InterruptedException {
        var outcome = new FutureTask<>(call);
        start("caller", outcome);
        WindowTimer.Ending.of(outcome).await();
    }

    @Override
    public WindowTimer.Ending startAll(List<Runnable> workers) throws InterruptedException {
        return WorkerGroup.startEvenly(this, workers);
    }
}
