package dev.contend.suites.event;

import dev.contend.suites.worker.SuiteBenchmark;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.Work;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * How fast does an event wake all who wait, and how late does a timer tick?
 *
 * <p>With no {@code hold} the set follows the waits within microseconds, which favours a waiter that does not park at
 * once. Lateness is mostly the operating system's. These benchmarks time themselves, so only Contend's runner gives them
 * a meaningful score.
 */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class EventBenchmark extends SuiteBenchmark {
    @Param("event")
    public String impl;

    @Param("2")
    public int workers;

    @Param("platform")
    public String kind;

    private @Nullable Broadcast broadcast;
    private @Nullable Lateness lateness;

    @State(Scope.Benchmark)
    public static class Setter {
        @Param("0")
        public String hold;
    }

    @State(Scope.Benchmark)
    public static class Schedule {
        @Param("500")
        public int delay;
    }

    @Benchmark
    public void broadcast(Turn turn, Setter setter) throws InterruptedException {
        EventContender contender = EventContender.labelled(impl);
        if (broadcast == null) {
            broadcast = new Broadcast(contender.gates(), workers, Work.of(setter.hold));
        }
        WindowResult window = broadcast.run(ThreadKind.named(kind), turn.nanos(), turn::collect);
        turn.end(
                contender == EventContender.LATCH
                        ? window.report()
                        : window.waits().addTo(window.report()));
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    public void lateness(Turn turn, Schedule schedule) throws InterruptedException {
        if (lateness == null) {
            TimerContender contender = TimerContender.labelled(impl);
            long delayNanos = TimeUnit.MICROSECONDS.toNanos(schedule.delay);
            lateness = new Lateness(contender.alarms(workers), delayNanos, contender == TimerContender.TIMER);
        }
        turn.end(lateness.run(ThreadKind.named(kind), turn.nanos(), turn::collect));
    }
}
