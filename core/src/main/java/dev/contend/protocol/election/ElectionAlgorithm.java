package dev.contend.protocol.election;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;

/** The algorithms for electing a leader. Each needs two nodes or more, and its nodes are {@link ElectionNode}s. */
public enum ElectionAlgorithm implements Algorithm {
    BULLY("challenge every higher id, and win if none answers", Bully.class, Bully::new),
    RING_ELECTION("collect the ids round a ring, then announce the highest", RingElection.class, RingElection::new),
    CHANG_ROBERTS("pass on only the higher id round a ring", ChangRoberts.class, ChangRoberts::new);

    private final String description;
    private final Class<? extends ElectionNode> nodeType;

    @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
    private final Function<Context, ElectionNode> maker;

    ElectionAlgorithm(
            String description, Class<? extends ElectionNode> nodeType, Function<Context, ElectionNode> maker) {
        this.description = description;
        this.nodeType = nodeType;
        this.maker = maker;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Class<? extends ElectionNode> nodeType() {
        return nodeType;
    }

    @Override
    public ElectionNode newNode(Context context) {
        return maker.apply(context);
    }

    @Override
    public Set<Assumption> assumptions() {
        return this == CHANG_ROBERTS
                ? EnumSet.of(Assumption.FIFO_LINKS, Assumption.NO_LOSS, Assumption.NO_CRASHES, Assumption.NO_PARTITIONS)
                : EnumSet.of(Assumption.NO_LOSS, Assumption.NO_PARTITIONS, Assumption.BOUNDED_DELAY);
    }

    @Override
    public boolean broadcasts() {
        return this == BULLY;
    }
}
