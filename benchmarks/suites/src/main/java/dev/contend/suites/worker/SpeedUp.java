package dev.contend.suites.worker;

import dev.contend.agent.SelfTimed;
import dev.contend.harness.model.MetricDescriptor;

/**
 * Measures a computation against its sequential form within one turn. Both then meet the same machine and the same
 * compiled code, which forks of their own would not.
 */
public final class SpeedUp {
    /** One operation. It throws if its result is wrong. */
    public interface Operation {
        void run() throws InterruptedException;
    }

    private record Pass(long operations, long nanos, double coresBusy) {
        double rate() {
            return (double) operations / (double) nanos;
        }
    }

    private SpeedUp() {}

    /**
     * Gives a quarter of the time to the sequential form and half to the other, whose score and processor time are
     * reported. The rest is untimed, and leads in to each: the caches refill, and threads that the operating system woke
     * on one core get the milliseconds that it takes to part them.
     */
    public static SelfTimed.Report measure(Operation sequential, Operation parallel, int workers, long nanos)
            throws InterruptedException {
        long untimed = repeat(sequential, nanos / 20).operations;
        Pass alone = repeat(sequential, nanos / 4);
        untimed += repeat(parallel, nanos / 5).operations;
        Pass together = repeat(parallel, nanos / 2);
        var report = new SelfTimed.Report(
                        together.operations, (double) together.nanos, untimed + alone.operations + together.operations)
                .with(MetricDescriptor.CPU, together.coresBusy / together.rate(), "ns/op");
        return addTo(report, together.rate() / alone.rate(), workers);
    }

    /** Adds a speed-up that was measured in another way, and the efficiency that follows from it. */
    public static SelfTimed.Report addTo(SelfTimed.Report report, double speedUp, int workers) {
        return report.with(MetricDescriptor.SPEED_UP, speedUp, "ratio")
                .with(MetricDescriptor.EFFICIENCY, speedUp / workers, "ratio");
    }

    private static Pass repeat(Operation operation, long nanos) throws InterruptedException {
        CpuReading cpuBefore = CpuReading.now();
        var rounds = new Rounds(nanos, 1, () -> {});
        while (rounds.next()) {
            operation.run();
        }
        return new Pass(rounds.operations(), rounds.nanos(), CpuReading.now().coresBusySince(cpuBefore));
    }
}
