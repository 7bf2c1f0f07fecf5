package dev.contend.suites.event;

import dev.contend.suites.event.EventContender.EventAdapter;
import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WorkerGroup;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Rounds in which all workers but one wait at an event, and the last to arrive sets it. */
final class Broadcast {
    /** All but the count is plain, so that it is the event that has to make it visible. */
    private static final class Round {
        final EventAdapter gate;
        final AtomicInteger missing;

        /** Null until just before the gate opens. */
        @Nullable
        Round next;

        /** 0 outside the latency phase. */
        long openedAt;

        boolean last;

        Round(EventAdapter gate, int workers) {
            this.gate = gate;
            this.missing = new AtomicInteger(workers);
        }
    }

    private final LongFunction<EventAdapter> gates;
    private final Runnable hold;
    private final List<Histogram> waits;

    /** Where a turn begins. Null while it runs, since it leads to every later round. */
    private @Nullable Round first;

    Broadcast(LongFunction<EventAdapter> gates, int workers, Runnable hold) {
        this.gates = gates;
        this.hold = hold;
        waits = Stream.generate(Turn::newHistogram).limit(workers).toList();
    }

    WindowResult run(ThreadKind kind, long nanos, Consumer<Histogram> latencies) throws InterruptedException {
        first = new Round(gates.apply(0), waits.size());
        var workers = waits.stream()
                .<Consumer<MeasurementWindow>>map(own -> window -> attend(window, own))
                .toList();
        WindowResult measured = WorkerGroup.runWithLatencyPhase(kind, workers, nanos);
        waits.forEach(latencies);
        return measured;
    }

    private void attend(MeasurementWindow window, Histogram latencies) {
        Round round = Objects.requireNonNull(first);
        for (long done = 0; ; ) {
            if (round.missing.decrementAndGet() == 0) {
                open(round, done, window);
            } else {
                await(round, latencies);
            }
            Round next = round.next;
            if (next == null) {
                throw new AssertionError("a waiter passed before the event was set, in round " + done);
            }
            window.completed(++done);
            if (round.last) {
                return;
            }
            round = next;
        }
    }

    private void open(Round round, long number, MeasurementWindow window) {
        if (number == 0) {
            first = null;
        }
        hold.run();
        round.next = new Round(gates.apply(number + 1), waits.size());
        if (!window.isOn()) {
            round.last = !window.isLatencyPhase();
            round.openedAt = round.last ? 0 : System.nanoTime();
        }
        round.gate.open();
    }

    private static void await(Round round, Histogram latencies) {
        try {
            round.gate.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException("a worker was interrupted", e);
        }
        if (round.openedAt != 0) {
            latencies.recordValue(System.nanoTime() - round.openedAt);
        }
    }
}
