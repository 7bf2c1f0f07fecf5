package dev.contend.suites.semaphore;

import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.PaddedLong;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WorkerGroup;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Workers in a ring, each with a semaphore of its own, that pass one permit round. */
final class Relay {
    private final List<SemaphoreAdapter> ring;
    private final List<Runner> runners;
    private final Runnable think;

    /** The hops so far in this turn, which say whose turn it is. */
    private final PaddedLong hops = new PaddedLong();

    /** When the permit was passed on, or 0 outside the latency phase. */
    private final PaddedLong passedAt = new PaddedLong();

    Relay(IntFunction<SemaphoreAdapter> semaphores, int workers, Runnable think) {
        this.think = think;
        ring = Stream.generate(() -> semaphores.apply(0)).limit(workers).toList();
        runners = IntStream.range(0, workers).mapToObj(Runner::new).toList();
    }

    WindowResult run(ThreadKind kind, long nanos, Consumer<Histogram> latencies) throws InterruptedException {
        hops.set(0);
        passedAt.set(0);
        ring.getFirst().release(1);
        WindowResult measured = WorkerGroup.runWithLatencyPhase(kind, List.copyOf(runners), nanos);
        for (int place = 0; place < ring.size(); place++) {
            int expected = place == hops.get() % ring.size() ? 1 : 0;
            ring.get(place).verifyFree(expected);
            ring.get(place).acquire(expected);
        }
        runners.forEach(runner -> latencies.accept(runner.latencies));
        return measured;
    }

    private final class Runner implements Consumer<MeasurementWindow> {
        final Histogram latencies = Turn.newHistogram();
        private final int place;

        Runner(int place) {
            this.place = place;
        }

        /** It leaves only after passing the permit on, so the end of the window goes round the ring too. */
        @Override
        public void accept(MeasurementWindow window) {
            SemaphoreAdapter own = ring.get(place);
            SemaphoreAdapter next = ring.get((place + 1) % ring.size());
            boolean going = true;
            for (long done = 0; going; window.completed(++done)) {
                own.acquire(1);
                if (passedAt.get() != 0) {
                    latencies.recordValue(System.nanoTime() - passedAt.get());
                }
                long hop = hops.get();
                if (hop != done * ring.size() + place) {
                    throw new AssertionError("worker " + place + " went out of turn, at hop " + hop);
                }
                think.run();
                hops.set(hop + 1);
                if (!window.isOn()) {
                    going = window.isLatencyPhase();
                    passedAt.set(going ? System.nanoTime() : 0);
                }
                next.release(1);
            }
        }
    }
}
