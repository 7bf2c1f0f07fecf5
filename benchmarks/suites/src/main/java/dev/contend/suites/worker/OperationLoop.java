package dev.contend.suites.worker;

import dev.contend.agent.SelfTimed;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Workers that each repeat an operation on something shared, such as a section under a lock. */
public final class OperationLoop {
    private final ThreadKind kind;
    private final int workers;
    private final Target target;
    private final Queue<Histogram> timed = new ConcurrentLinkedQueue<>();

    /** What the workers share during one turn. */
    public interface Target {
        /** Called on the worker's own thread, which puts its state on no other worker's cache lines. */
        Operation operationOf(int worker);

        /** Once all have ended, throws {@link AssertionError} unless so many operations were kept apart as they should. */
        void verify(long operations);
    }

    /** One whole cycle, from asking to having released. */
    public interface Operation {
        /** False if it gave up, and so does not count. */
        boolean attempt();
    }

    public OperationLoop(ThreadKind kind, int workers, Target target) {
        this.kind = kind;
        this.workers = workers;
        this.target = target;
    }

    /**
     * As fast as they can. Two clock readings cost more than a short operation, so the score comes from a part of the turn
     * without any, and the latencies from its end. Sampling would miss the longest wait.
     */
    public WindowResult closed(Runnable think, long nanos, Consumer<Histogram> latencies) throws InterruptedException {
        WindowResult measured =
                WorkerGroup.runWithLatencyPhase(kind, each((worker, window) -> repeat(worker, window, think)), nanos);
        target.verify(measured.allOperations());
        timed.forEach(latencies);
        return measured;
    }

    private void repeat(int worker, MeasurementWindow window, Runnable think) {
        Operation operation = target.operationOf(worker);
        Histogram cycles = Turn.newHistogram();
        repeatUntimed(operation, window, think);
        repeatTimed(operation, window, think, cycles);
        timed.add(cycles);
    }

    private static void repeatUntimed(Operation operation, MeasurementWindow window, Runnable think) {
        for (long done = 0; window.isOn(); think.run()) {
            if (operation.attempt()) {
                window.completed(++done);
            }
        }
    }

    private static void repeatTimed(Operation operation, MeasurementWindow window, Runnable think, Histogram cycles) {
        for (; window.isLatencyPhase(); think.run()) {
            long asked = System.nanoTime();
            if (operation.attempt()) {
                cycles.recordValue(System.nanoTime() - asked);
                window.count();
            }
        }
    }

    /** At so many requests a second from all workers together, each timed from when it was due. */
    public SelfTimed.Report open(int rate, long seed, long nanos, Consumer<Histogram> latencies)
            throws InterruptedException {
        boolean hasOwnCore = workers <= Runtime.getRuntime().availableProcessors();
        WindowResult measured = WorkerGroup.run(
                kind,
                each((worker, window) -> serve(
                        target.operationOf(worker),
                        window,
                        new ArrivalSchedule((double) rate / workers, (seed << 32) + worker, hasOwnCore))),
                nanos);
        target.verify(measured.allOperations());
        Histogram all = Turn.newHistogram();
        timed.forEach(all::add);
        SelfTimed.Report report = ArrivalSchedule.report(all, measured.allOperations());
        latencies.accept(all);
        return report;
    }

    private void serve(Operation operation, MeasurementWindow window, ArrivalSchedule arrivals) {
        Histogram cycles = Turn.newHistogram();
        BooleanSupplier isOn = window::isOn;
        while (arrivals.awaitNext(isOn)) {
            if (operation.attempt()) {
                cycles.recordValue(Math.max(0, System.nanoTime() - arrivals.due()));
                window.count();
            }
        }
        arrivals.abandon(cycles);
        timed.add(cycles);
    }

    private List<Consumer<MeasurementWindow>> each(BiConsumer<Integer, MeasurementWindow> body) {
        return IntStream.range(0, workers)
                .<Consumer<MeasurementWindow>>mapToObj(worker -> window -> body.accept(worker, window))
                .toList();
    }
}
