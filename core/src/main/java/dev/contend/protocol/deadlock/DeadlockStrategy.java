package dev.contend.protocol.deadlock;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import dev.contend.protocol.Node;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;

/** The strategies against deadlock. A node takes {@link DeadlockCommand}s and reports {@link DeadlockEvent}s. */
public enum DeadlockStrategy implements Algorithm {
    OSTRICH("does nothing, and is measured until it stalls", Site.class, Site::new),
    CENTRAL_DETECTOR(
            "a coordinator looks for cycles in the edges reported to it", CentralDetector.class, CentralDetector::new),
    CONFIRMING_DETECTOR(
            "a coordinator looks for cycles, and checks each with its members",
            ConfirmingDetector.class,
            ConfirmingDetector::new),
    CHANDY_MISRA_HAAS("probes follow the waits", ChandyMisraHaas.class, ChandyMisraHaas::new),
    RESOURCE_ORDER("locks are taken in one order", ResourceOrder.class, ResourceOrder::new),
    WAIT_DIE("a younger transaction aborts instead of waiting", WaitDie.class, WaitDie::new),
    WOUND_WAIT("an older transaction aborts the holder", WoundWait.class, WoundWait::new),
    BANKER("grants only what leaves everybody able to finish", Banker.class, Banker::new);

    private final String description;
    private final Class<? extends Node> nodeType;

    @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
    private final Function<Context, Node> maker;

    DeadlockStrategy(String description, Class<? extends Node> nodeType, Function<Context, Node> maker) {
        this.description = description;
        this.nodeType = nodeType;
        this.maker = maker;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Class<? extends Node> nodeType() {
        return nodeType;
    }

    @Override
    public Node newNode(Context context) {
        return maker.apply(context);
    }

    /** Links must be FIFO for all of them, or a release could overtake the request that it withdraws. */
    @Override
    public Set<Assumption> assumptions() {
        return EnumSet.of(Assumption.FIFO_LINKS, Assumption.NO_LOSS, Assumption.NO_CRASHES, Assumption.NO_PARTITIONS);
    }

    @Override
    public boolean hasCoordinator() {
        return this == CENTRAL_DETECTOR || this == CONFIRMING_DETECTOR || this == BANKER;
    }

    /** Whether it looks for cycles. */
    public boolean detects() {
        return this == CENTRAL_DETECTOR || this == CONFIRMING_DETECTOR || this == CHANDY_MISRA_HAAS;
    }
}
