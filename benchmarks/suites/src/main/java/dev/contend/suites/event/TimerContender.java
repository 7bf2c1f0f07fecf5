package dev.contend.suites.event;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.contend.channel.Timer;
import dev.contend.suites.table.Contender;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;

/** The timers of the suite. */
enum TimerContender implements Contender {
    TIMER("channel.Timer, until the worker that waits for it runs"),
    EXECUTOR("ScheduledExecutorService, until the task runs on the executor's thread"),
    EXECUTOR_GET("ScheduledExecutorService, until the worker that waits for the task runs");

    private final String description;

    TimerContender(String description) {
        this.description = description;
    }

    static TimerContender labelled(String label) {
        return Contender.labelled(label, values()).orElseThrow();
    }

    @Override
    public String description() {
        return description;
    }

    /** The threads of an executor start when it is first used. They are daemons, and end with the fork. */
    List<TimerAdapter> alarms(int workers) {
        ScheduledExecutorService executor = Executors.newScheduledThreadPool(
                Math.min(workers, Runtime.getRuntime().availableProcessors()),
                Thread.ofPlatform().daemon().factory());
        return Stream.generate(() -> alarm(executor)).limit(workers).toList();
    }

    private TimerAdapter alarm(ScheduledExecutorService executor) {
        return switch (this) {
            case TIMER -> resetting(Timer.after(Duration.ZERO));
            case EXECUTOR ->
                nanos -> executor.schedule(System::nanoTime, nanos, NANOSECONDS).get();
            case EXECUTOR_GET ->
                nanos -> {
                    executor.schedule(() -> {}, nanos, NANOSECONDS).get();
                    return System.nanoTime();
                };
        };
    }

    private static TimerAdapter resetting(Timer timer) {
        return nanos -> {
            timer.reset(Duration.ofNanos(nanos));
            timer.await();
            return System.nanoTime();
        };
    }

    /** One worker's timer. */
    interface TimerAdapter {
        /** Waits for a tick after so many nanoseconds, and returns {@link System#nanoTime} as of that tick. */
        long ringAfter(long nanos) throws InterruptedException, ExecutionException;
    }
}
