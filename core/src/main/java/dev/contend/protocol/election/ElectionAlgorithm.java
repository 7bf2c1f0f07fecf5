package dev.contend.protocol.election;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import java.util.EnumSet;
import java.util.Set;

/** The algorithms for electing a leader. Each needs two nodes or more, and its nodes are {@link ElectionNode}s. */
public enum ElectionAlgorithm implements Algorithm {
    BULLY,
    RING_ELECTION,
    CHANG_ROBERTS;

    @Override
    public ElectionNode newNode(Context context) {
        return switch (this) {
            case BULLY -> new Bully(context);
            case RING_ELECTION -> new RingElection(context);
            case CHANG_ROBERTS -> new ChangRoberts(context);
        };
    }

    @Override
    public Set<Assumption> assumptions() {
        return this == CHANG_ROBERTS
                ? EnumSet.of(Assumption.FIFO_LINKS, Assumption.NO_LOSS, Assumption.NO_CRASHES, Assumption.NO_PARTITIONS)
                : EnumSet.of(Assumption.NO_LOSS, Assumption.NO_PARTITIONS, Assumption.BOUNDED_DELAY);
    }

    public boolean toleratesCrashes() {
        return !assumptions().contains(Assumption.NO_CRASHES);
    }

    @Override
    public int fewestNodes() {
        return 2;
    }
}
