package dev.contend.protocol.mutex;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import java.util.ArrayDeque;
import java.util.EnumSet;
import java.util.Set;

/** The algorithms for mutual exclusion. Each needs two nodes or more, and its nodes are {@link MutexNode}s. */
public enum MutexAlgorithm implements Algorithm {
    CENTRAL,
    RICART_AGRAWALA,
    TOKEN_RING,
    LAMPORT,
    MAEKAWA,
    SUZUKI_KASAMI,
    RAYMOND,
    NAIMI_TREHEL;

    @Override
    public MutexNode newNode(Context context) {
        return switch (this) {
            case CENTRAL -> new Central(context, new ArrayDeque<>());
            case RICART_AGRAWALA -> new RicartAgrawala(context);
            case TOKEN_RING -> new TokenRing(context);
            case LAMPORT -> new Lamport(context);
            case MAEKAWA -> new Maekawa(context);
            case SUZUKI_KASAMI -> new SuzukiKasami(context);
            case RAYMOND -> new Raymond(context);
            case NAIMI_TREHEL -> new NaimiTrehel(context);
        };
    }

    @Override
    public Set<Assumption> assumptions() {
        Set<Assumption> needed = EnumSet.of(Assumption.NO_LOSS, Assumption.NO_CRASHES, Assumption.NO_PARTITIONS);
        if (this == LAMPORT || this == MAEKAWA) {
            needed.add(Assumption.FIFO_LINKS);
        }
        return needed;
    }

    @Override
    public int fewestNodes() {
        return 2;
    }
}
