package dev.contend.suites.worker;

/** A worker's view of one spell of work: the measured part, and then perhaps a latency phase with the same threads in place. */
public final class MeasurementWindow {
    static final long ON = 0;
    static final long LATENCY_PHASE = 1;
    static final long OVER = 2;

    private final PaddedLong phase;
    private final PaddedLong operations = new PaddedLong();

    MeasurementWindow(PaddedLong phase) {
        this.phase = phase;
    }

    public boolean isOn() {
        return phase.get() == ON;
    }

    public boolean isLatencyPhase() {
        return phase.get() == LATENCY_PHASE;
    }

    /** Publishes how many operations this worker has completed in the window. */
    public void completed(long soFar) {
        operations.set(soFar);
    }

    /** Publishes one more operation, and returns how many there were before it. Only one thread may count. */
    public long count() {
        long before = operations.get();
        operations.set(before + 1);
        return before;
    }

    public long operations() {
        return operations.get();
    }
}
