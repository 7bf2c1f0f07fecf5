package dev.contend.harness.measure.fork;

import dev.contend.harness.measure.os.Affinity;
import dev.contend.harness.model.Distance;
import org.jspecify.annotations.Nullable;

/** Follows the distance between the cores that forks of one size get. A hypervisor can change it at any moment. */
public final class DistanceGauge {
    private final Affinity affinity;
    private final int cores;
    private final @Nullable Distance asked;
    private boolean sawNear;

    /** The first trip since the cores last moved. */
    private double reference = Double.NaN;

    public record Trip(Distance distance, double nanos) {}

    DistanceGauge(Affinity affinity, int cores, @Nullable Distance asked) {
        this.affinity = affinity;
        this.cores = cores;
        this.asked = asked;
    }

    /** Takes both cores for a moment. Null if the machine is too busy to tell. */
    public @Nullable Trip measure() throws InterruptedException {
        double nanos = affinity.tripNanos(cores);
        if (Double.isInfinite(nanos)) {
            return null;
        }
        if (Double.isNaN(reference) || Distance.differs(reference, nanos)) {
            reference = nanos;
        }
        sawNear |= Distance.of(reference) == Distance.NEAR;
        return new Trip(Distance.of(reference), nanos);
    }

    /** The one to wait for: the user's, or else near if the cores ever are, so that two runs are likely to have the same. */
    public Distance wanted() {
        return asked != null ? asked : sawNear ? Distance.NEAR : Distance.FAR;
    }
}
