package dev.contend.protocol.deadlock;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import dev.contend.protocol.Node;
import java.util.EnumSet;
import java.util.Set;

/** The strategies against deadlock. A node takes {@link Command}s and reports {@link Event}s. */
public enum DeadlockStrategy implements Algorithm {
    OSTRICH,
    CENTRAL_DETECTOR,
    CONFIRMING_DETECTOR,
    CHANDY_MISRA_HAAS,
    RESOURCE_ORDER,
    WAIT_DIE,
    WOUND_WAIT,
    BANKER;

    @Override
    public Node newNode(Context context) {
        return switch (this) {
            case OSTRICH -> new Site(context);
            case CENTRAL_DETECTOR -> new CentralDetector(context);
            case CONFIRMING_DETECTOR -> new ConfirmingDetector(context);
            case CHANDY_MISRA_HAAS -> new ChandyMisraHaas(context);
            case RESOURCE_ORDER -> new ResourceOrder(context);
            case WAIT_DIE -> new WaitDie(context);
            case WOUND_WAIT -> new WoundWait(context);
            case BANKER -> new Banker(context);
        };
    }

    /** Links must be FIFO for all of them, or a release could overtake the request that it withdraws. */
    @Override
    public Set<Assumption> assumptions() {
        return EnumSet.of(Assumption.FIFO_LINKS, Assumption.NO_LOSS, Assumption.NO_CRASHES, Assumption.NO_PARTITIONS);
    }

    @Override
    public int fewestNodes() {
        return 2;
    }

    /** Whether it looks for cycles. */
    public boolean detects() {
        return this == CENTRAL_DETECTOR || this == CONFIRMING_DETECTOR || this == CHANDY_MISRA_HAAS;
    }
}
