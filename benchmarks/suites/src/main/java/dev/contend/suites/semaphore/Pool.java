package dev.contend.suites.semaphore;

import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WorkerGroup;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Workers that borrow permits from one semaphore and give them back. */
final class Pool {
    private final SemaphoreAdapter semaphore;
    private final int permits;
    private final Runnable inside;
    private final Runnable between;
    private final List<Borrower> borrowers;

    /** Kept in the latency phase only, since it is a second word for the workers to fight over. */
    private final AtomicInteger borrowed = new AtomicInteger();

    /** The workers take 1, 2 and so on up to {@code batch} permits at once, and then 1 again. */
    Pool(SemaphoreAdapter semaphore, int permits, int workers, int batch, Runnable inside, Runnable between) {
        this.semaphore = semaphore;
        this.permits = permits;
        this.inside = inside;
        this.between = between;
        borrowers = IntStream.range(0, workers)
                .mapToObj(worker -> new Borrower(1 + worker % batch))
                .toList();
    }

    WindowResult run(ThreadKind kind, long nanos, Consumer<Histogram> latencies) throws InterruptedException {
        WindowResult measured = WorkerGroup.runWithLatencyPhase(kind, List.copyOf(borrowers), nanos);
        semaphore.verifyFree(permits);
        borrowers.forEach(borrower -> latencies.accept(borrower.latencies));
        return measured;
    }

    private final class Borrower implements Consumer<MeasurementWindow> {
        final Histogram latencies = Turn.newHistogram();
        private final int wanted;

        Borrower(int wanted) {
            this.wanted = wanted;
        }

        @Override
        public void accept(MeasurementWindow window) {
            timed(window, untimed(window));
        }

        private long untimed(MeasurementWindow window) {
            long done = 0;
            while (window.isOn()) {
                semaphore.acquire(wanted);
                inside.run();
                semaphore.release(wanted);
                between.run();
                window.completed(++done);
            }
            return done;
        }

        private void timed(MeasurementWindow window, long doneBefore) {
            // Made by the worker's own thread, which puts it on no other worker's cache lines.
            Histogram waits = Turn.newHistogram();
            for (long done = doneBefore; window.isLatencyPhase(); window.completed(++done)) {
                long asked = System.nanoTime();
                semaphore.acquire(wanted);
                int out = borrowed.addAndGet(wanted);
                inside.run();
                borrowed.addAndGet(-wanted);
                semaphore.release(wanted);
                waits.recordValue(System.nanoTime() - asked);
                if (out > permits) {
                    throw new AssertionError("too many were let in: " + out + " of " + permits + " permits were out");
                }
                between.run();
            }
            latencies.add(waits);
        }
    }
}
