package dev.contend.suites.crew;

import dev.contend.internal.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Takes workers that are already going through the phases of one turn, and reads their counts. They need not be threads. */
public final class Timekeeper {
    /** Time for the last workers to get going. */
    private static final long LEAD_IN_NANOS = 300_000;

    private final PaddedLong phase = new PaddedLong();
    private final List<Shift> shifts = new ArrayList<>();

    /** Waits until the workers have ended, and throws what one of them threw. */
    public interface Ending {
        void await() throws InterruptedException;

        static Ending of(Future<?> workers) {
            return () -> {
                try {
                    workers.get();
                } catch (ExecutionException e) {
                    if (e.getCause() instanceof Error failure) {
                        throw failure;
                    }
                    throw new IllegalStateException("a worker failed: " + e.getCause(), e);
                }
            };
        }
    }

    /** One more share of the score, and of the fairness. */
    public Shift newShift() {
        var shift = new Shift(phase);
        shifts.add(shift);
        return shift;
    }

    public Window measure(long nanos, Ending ending) throws InterruptedException {
        return measure(nanos, 0, ending);
    }

    /**
     * Fills a turn with three passes, so that no measurement slows another: two thirds for the window, a twelfth in which
     * parks and wake-ups are counted, and a quarter for the encore, in which the workers time each operation.
     */
    public Window measureWithEncore(long nanos, Ending ending) throws InterruptedException {
        return measure(nanos * 2 / 3, nanos / 4, ending);
    }

    private Window measure(long nanos, long encoreNanos, Ending ending) throws InterruptedException {
        sleep(LEAD_IN_NANOS);
        // While this thread runs it takes a worker's core, so the slow readings stay outside the window.
        CpuReading cpuBefore = CpuReading.now();
        long[] before = operations();
        long start = System.nanoTime();
        sleep(nanos);
        long[] after = operations();
        long elapsed = System.nanoTime() - start;
        CpuReading cpuAfter = CpuReading.now();
        Waits waits = Waits.UNCOUNTED;
        if (encoreNanos > 0) {
            waits = countWaits(encoreNanos / 3);
            phase.set(Shift.ENCORE);
            sleep(encoreNanos);
        }
        phase.set(Shift.OVER);
        ending.await();

        long[] shares = new long[shifts.size()];
        Arrays.setAll(shares, worker -> after[worker] - before[worker]);
        return new Window(
                shares,
                elapsed,
                cpuAfter.coresBusySince(cpuBefore),
                Arrays.stream(operations()).sum(),
                waits);
    }

    private Waits countWaits(long nanos) throws InterruptedException {
        Tally.start();
        long before = Arrays.stream(operations()).sum();
        sleep(nanos);
        long after = Arrays.stream(operations()).sum();
        Tally.stop();
        return new Waits(after - before, Tally.PARKS.total(), Tally.WAKE_UPS.total());
    }

    private long[] operations() {
        long[] operations = new long[shifts.size()];
        for (int worker = 0; worker < operations.length; worker++) {
            operations[worker] = shifts.get(worker).operations();
        }
        return operations;
    }

    private static void sleep(long nanos) throws InterruptedException {
        Thread.sleep(Duration.ofNanos(nanos));
    }
}
