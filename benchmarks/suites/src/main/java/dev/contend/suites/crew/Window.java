package dev.contend.suites.crew;

import dev.contend.agent.SelfTimed;
import java.util.Arrays;

/** What a crew did while it was being measured. */
public final class Window {
    private final long[] shares;
    private final long nanos;
    private final double coresBusy;
    private final long allOperations;
    private final Waits waits;

    Window(long[] shares, long nanos, double coresBusy, long allOperations, Waits waits) {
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
    public Waits waits() {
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
}
