package dev.contend.suites.worker;

import dev.contend.suites.worker.WindowResult.ParkCounts;
import dev.contend.sync.WaitStatistics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Takes workers that are already going through the phases of one turn, and reads their counts. They need not be threads. */
public final class WindowTimer {
    /** Time for the last workers to get going. */
    private static final long LEAD_IN_NANOS = 300_000;

    private final PaddedLong phase = new PaddedLong();
    private final List<MeasurementWindow> windows = new ArrayList<>();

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
    public MeasurementWindow newWindow() {
        var window = new MeasurementWindow(phase);
        windows.add(window);
        return window;
    }

    /** Whether the part of the turn that is scored has yet to end. */
    public boolean isOn() {
        return phase.get() == MeasurementWindow.ON;
    }

    public WindowResult measure(long nanos, Ending ending) throws InterruptedException {
        return measure(nanos, 0, ending);
    }

    /**
     * Fills a turn with three passes, so that no measurement slows another: two thirds for the window, a twelfth in which
     * parks and wake-ups are counted, and a quarter for the latency phase, in which the workers time each operation.
     */
    public WindowResult measureWithLatencyPhase(long nanos, Ending ending) throws InterruptedException {
        return measure(nanos * 2 / 3, nanos / 4, ending);
    }

    private WindowResult measure(long nanos, long latencyPhaseNanos, Ending ending) throws InterruptedException {
        sleep(LEAD_IN_NANOS);
        // While this thread runs it takes a worker's core, so the slow readings stay outside the window.
        CpuReading cpuBefore = CpuReading.now();
        long[] before = operations();
        long start = System.nanoTime();
        sleep(nanos);
        long[] after = operations();
        long elapsed = System.nanoTime() - start;
        CpuReading cpuAfter = CpuReading.now();
        ParkCounts waits = ParkCounts.UNCOUNTED;
        if (latencyPhaseNanos > 0) {
            waits = countWaits(latencyPhaseNanos / 3);
            phase.set(MeasurementWindow.LATENCY_PHASE);
            sleep(latencyPhaseNanos);
        }
        phase.set(MeasurementWindow.OVER);
        ending.await();

        long[] shares = new long[windows.size()];
        Arrays.setAll(shares, worker -> after[worker] - before[worker]);
        return new WindowResult(
                shares,
                elapsed,
                cpuAfter.coresBusySince(cpuBefore),
                Arrays.stream(operations()).sum(),
                waits);
    }

    private ParkCounts countWaits(long nanos) throws InterruptedException {
        WaitStatistics.start();
        long before = Arrays.stream(operations()).sum();
        sleep(nanos);
        long after = Arrays.stream(operations()).sum();
        WaitStatistics counts = WaitStatistics.stop();
        return new ParkCounts(after - before, counts.parks(), counts.wakeUps());
    }

    private long[] operations() {
        long[] operations = new long[windows.size()];
        for (int worker = 0; worker < operations.length; worker++) {
            operations[worker] = windows.get(worker).operations();
        }
        return operations;
    }

    private static void sleep(long nanos) throws InterruptedException {
        Thread.sleep(Duration.ofNanos(nanos));
    }
}
