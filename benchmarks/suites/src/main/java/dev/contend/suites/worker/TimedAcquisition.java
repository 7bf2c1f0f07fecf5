package dev.contend.suites.worker;

import dev.contend.agent.SelfTimed;
import dev.contend.harness.model.input.Durations;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Workers that wait for a lock or a permit only so long, and now and then cancel another's wait by interrupting it. */
public final class TimedAcquisition implements OperationLoop.Target {
    private final Resource resource;
    private final Runnable section;
    private final LongConsumer verification;
    private final long timeoutNanos;
    private final int cancelPercent;
    private final AtomicReferenceArray<@Nullable Thread> threads;
    private final LongAdder abandoned = new LongAdder();

    /** A lock, or one permit of a semaphore. */
    public interface Resource {
        boolean tryAcquireWithin(long nanos) throws InterruptedException;

        void release();
    }

    /** The parameters that say when a worker gives up. */
    @State(Scope.Benchmark)
    public static class Patience {
        @Param("20us")
        public String timeout = "20us";

        @Param("1")
        public int cancels = 1;
    }

    public TimedAcquisition(
            Resource resource, Runnable section, LongConsumer verification, int workers, Patience patience) {
        this.resource = resource;
        this.section = section;
        this.verification = verification;
        timeoutNanos = (long) Durations.shortNanos(patience.timeout).orElseThrow();
        cancelPercent = patience.cancels;
        threads = new AtomicReferenceArray<>(workers);
    }

    @Override
    public OperationLoop.Operation operationOf(int worker) {
        threads.set(worker, Thread.currentThread());
        var random = new SplittableRandom(worker);
        return () -> {
            Thread neighbour =
                    random.nextInt(100) < cancelPercent ? threads.get((worker + 1) % threads.length()) : null;
            if (neighbour != null) {
                neighbour.interrupt();
            }
            if (!acquires()) {
                abandoned.increment();
                return false;
            }
            section.run();
            resource.release();
            return true;
        };
    }

    private boolean acquires() {
        try {
            return resource.tryAcquireWithin(timeoutNanos);
        } catch (InterruptedException cancelled) {
            return false;
        }
    }

    @Override
    public void verify(long operations) {
        verification.accept(operations);
    }

    /** Adds the attempts that timed out or were cancelled, for each that succeeded. */
    public SelfTimed.Report report(WindowResult measured) {
        return measured.withFairness(measured.report())
                .with("abandoned", (double) abandoned.sum() / (double) Math.max(1, measured.allOperations()), "#/op");
    }
}
