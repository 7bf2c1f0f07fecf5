package dev.contend.suites.worker;

import dev.contend.agent.SelfTimed;
import dev.contend.harness.model.MetricDescriptor;
import java.util.Arrays;

/** What a worker group did while it was being measured. */
public final class WindowResult {
    private final long[] shares;
    private final long nanos;
    private final double coresBusy;
    private final long allOperations;
    private final ParkCounts waits;

    WindowResult(long[] shares, long nanos, double coresBusy, long allOperations, ParkCounts waits) {
        this.waits = waits;
        this.shares = shares;
        this.nanos = nanos;
        this.coresBusy = coresBusy;
        this.allOperations = allOperations;
    }

    public long operations() {
        return Arrays.stream(shares).sum();
    }

    /** Operations a nanosecond. */
    public double rate() {
        return (double) operations() / (double) nanos;
    }

    /** Those before and after the window too. */
    public long allOperations() {
        return allOperations;
    }

    /** Jain's index of the workers' shares (Jain, Chiu and Hawe, 1984). */
    public double fairness() {
        double total = (double) operations();
        return total
                * total
                / (shares.length
                        * Arrays.stream(shares)
                                .asDoubleStream()
                                .map(share -> share * share)
                                .sum());
    }

    /** Only Contend's own primitives are counted, so these mean nothing for a peer. */
    public ParkCounts waits() {
        return waits;
    }

    /** The score and the processor time for each operation. */
    public SelfTimed.Report report() {
        return withCpu(new SelfTimed.Report(operations(), (double) nanos, allOperations));
    }

    /** Adds the processor time for each operation to a score of the caller's own. */
    public SelfTimed.Report withCpu(SelfTimed.Report report) {
        long operations = operations();
        return operations == 0 ? report : report.with("cpu", coresBusy * (double) nanos / (double) operations, "ns/op");
    }

    /** Adds the fairness, unless nothing was done. */
    public SelfTimed.Report withFairness(SelfTimed.Report report) {
        return operations() == 0 ? report : report.with(MetricDescriptor.FAIRNESS, fairness(), "index");
    }

    /** How often Contend's waiter parked and woke threads during so many operations. */
    public record ParkCounts(long operations, long parks, long wakeUps) {
        static final ParkCounts UNCOUNTED = new ParkCounts(0, 0, 0);

        public SelfTimed.Report addTo(SelfTimed.Report report) {
            return operations == 0
                    ? report
                    : report.with("parks", (double) parks / (double) operations, "#/op")
                            .with("wakeups", (double) wakeUps / (double) operations, "#/op");
        }
    }
}
