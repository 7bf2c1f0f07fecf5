package dev.contend.suites.worker;

import dev.contend.agent.SelfTimed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs workers for a set time, and measures a window in the middle of it.
 *
 * <p>JMH's own threads will not do: a blocking primitive hangs them when an iteration ends, and their loops starve
 * virtual threads. Nor will a fixed batch, since contenders differ a thousandfold in speed and a turn must stay short.
 * The window opens when all the workers are released and closes before they are told to stop, so starting and joining
 * them is in no score.
 */
public final class WorkerGroup {
    /** How long to wait for more workers than cores to have each begun. Until then a lock meets less contention. */
    private static final long TIME_SLICES_MILLIS = 16;

    private static final Duration JOIN_POLL = Duration.ofMillis(100);

    private final List<Thread> threads = new ArrayList<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final CountDownLatch ready;
    private final CountDownLatch working;

    /** So many workers, one for each core, go first. */
    private final int firstWave;

    private final CoreSpreader spread;

    /** Workers with a lower number may go. A virtual thread that went too soon would keep a carrier from the first wave. */
    private volatile int released;

    /** Whether the first wave releases the others. */
    private final boolean handsOn;

    private WorkerGroup(int workers, boolean handsOn) {
        this.handsOn = handsOn;
        ready = new CountDownLatch(workers);
        working = new CountDownLatch(workers);
        firstWave = Math.min(workers, Runtime.getRuntime().availableProcessors());
        spread = new CoreSpreader(firstWave);
    }

    /**
     * Each worker must return soon after its window is no longer on. What one throws is thrown here, without waiting for
     * the others, which it may have left blocked.
     */
    public static WindowResult run(ThreadKind kind, List<Consumer<MeasurementWindow>> workers, long nanos)
            throws InterruptedException {
        var windowTimer = new WindowTimer();
        return windowTimer.measure(nanos, start(kind, withWindows(workers, windowTimer)));
    }

    /** The same in the three passes of {@link WindowTimer#measureWithLatencyPhase}. */
    public static WindowResult runWithLatencyPhase(
            ThreadKind kind, List<Consumer<MeasurementWindow>> workers, long nanos) throws InterruptedException {
        var windowTimer = new WindowTimer();
        return windowTimer.measureWithLatencyPhase(nanos, start(kind, withWindows(workers, windowTimer)));
    }

    /** Sets going workers that have got their windows from a {@link WindowTimer} themselves. */
    public static WindowTimer.Ending start(ThreadKind kind, List<Runnable> workers) throws InterruptedException {
        return start(kind, workers, false);
    }

    /**
     * The same, for virtual threads that keep waking each other. A carrier takes no thread that was woken from outside
     * while its own queue has one, so the first few would run and the rest never begin. Here each of the first wakes an
     * equal part of the rest, into its own carrier's queue.
     */
    public static WindowTimer.Ending startEvenly(ThreadKind kind, List<Runnable> workers) throws InterruptedException {
        return start(kind, workers, kind == ThreadKind.VIRTUAL);
    }

    private static WindowTimer.Ending start(ThreadKind kind, List<Runnable> workers, boolean handsOn)
            throws InterruptedException {
        var workerGroup = new WorkerGroup(workers.size(), handsOn);
        for (Runnable worker : workers) {
            int number = workerGroup.threads.size();
            workerGroup.threads.add(kind.start("worker", () -> workerGroup.work(number, worker)));
        }
        workerGroup.release(kind);
        return workerGroup::join;
    }

    private static List<Runnable> withWindows(List<Consumer<MeasurementWindow>> workers, WindowTimer windowTimer) {
        var bound = new ArrayList<Runnable>();
        for (Consumer<MeasurementWindow> worker : workers) {
            MeasurementWindow window = windowTimer.newWindow();
            bound.add(() -> worker.accept(window));
        }
        return bound;
    }

    private void work(int number, Runnable worker) {
        ready.countDown();
        while (number >= released) {
            LockSupport.park(this);
        }
        if (number < firstWave) {
            spread.arrive();
            if (handsOn) {
                releasePart(number);
            }
        }
        try {
            // The first virtual threads are each on a carrier of their own.
            var times = number < firstWave || !Thread.currentThread().isVirtual()
                    ? SchedulerTimes.now()
                    : SchedulerTimes.UNKNOWN;
            working.countDown();
            worker.run();
            times.submit();
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
    }

    /** For the body of a thread that others start and that ends within the turn. Its time would count as another program's. */
    public static void runAsWorker(Runnable body) {
        var times = Thread.currentThread().isVirtual() ? SchedulerTimes.UNKNOWN : SchedulerTimes.now();
        body.run();
        times.submit();
    }

    private void release(ThreadKind kind) throws InterruptedException {
        ready.await();
        releaseUpTo(firstWave);
        spread.await();
        if (!handsOn) {
            releaseUpTo(threads.size());
        }
        // Virtual threads are not pre-empted, so some may never begin.
        var _ = working.await(kind == ThreadKind.PLATFORM ? TIME_SLICES_MILLIS : 1, TimeUnit.MILLISECONDS);
    }

    /** Not by a latch, whose waiters wake each other one by one, each first needing a core. */
    private void releaseUpTo(int end) {
        int start = released;
        released = end;
        threads.subList(start, end).forEach(LockSupport::unpark);
    }

    private void releasePart(int part) {
        released = threads.size();
        int rest = threads.size() - firstWave;
        threads.subList(firstWave + rest * part / firstWave, firstWave + rest * (part + 1) / firstWave)
                .forEach(LockSupport::unpark);
    }

    private void join() throws InterruptedException {
        for (Thread thread : threads) {
            boolean ended = false;
            while (!ended) {
                ended = thread.join(JOIN_POLL);
                if (failure.get() instanceof RuntimeException e) {
                    throw e;
                }
                if (failure.get() instanceof Error e) {
                    throw e;
                }
            }
        }
    }

    /**
     * What Linux has counted for the calling thread, or its carrier. The harness tells from a worker's wait for a core
     * whether a turn was disturbed. Both texts are empty on other systems.
     */
    private record SchedulerTimes(String thread, String schedstat) {
        static final SchedulerTimes UNKNOWN = new SchedulerTimes("", "");

        private static final Path SELF = Path.of("/proc/thread-self");

        static SchedulerTimes now() {
            try {
                return new SchedulerTimes(
                        String.valueOf(Files.readSymbolicLink(SELF).getFileName()),
                        Files.readString(SELF.resolve("schedstat")));
            } catch (IOException absent) {
                return UNKNOWN;
            }
        }

        /** Call it on the same thread, when its work is done. */
        void submit() {
            if (!thread.isEmpty()) {
                SelfTimed.submitWorkerTimes(
                        thread, schedstat, Thread.currentThread().isVirtual() ? "" : now().schedstat);
            }
        }
    }
}
