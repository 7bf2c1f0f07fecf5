package dev.contend.protocol.mutex;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import java.util.ArrayDeque;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;

/** The algorithms for mutual exclusion. Each needs two nodes or more, and its nodes are {@link MutexNode}s. */
public enum MutexAlgorithm implements Algorithm {
    CENTRAL(
            "a coordinator grants one request at a time",
            Central.class,
            context -> new Central(context, new ArrayDeque<>())),
    RICART_AGRAWALA("ask all others, who defer their replies", RicartAgrawala.class, RicartAgrawala::new),
    TOKEN_RING("one token goes round", TokenRing.class, TokenRing::new),
    LAMPORT("every node keeps the queue of requests", Lamport.class, Lamport::new),
    MAEKAWA("votes from a row and a column of a grid", Maekawa.class, Maekawa::new),
    SUZUKI_KASAMI("broadcast a request for the token", SuzukiKasami.class, SuzukiKasami::new),
    RAYMOND("requests follow a tree to the token", Raymond.class, Raymond::new),
    NAIMI_TREHEL("requests follow a tree to the token, and reshape it", NaimiTrehel.class, NaimiTrehel::new);

    private final String description;
    private final Class<? extends MutexNode> nodeType;

    @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
    private final Function<Context, MutexNode> maker;

    MutexAlgorithm(String description, Class<? extends MutexNode> nodeType, Function<Context, MutexNode> maker) {
        this.description = description;
        this.nodeType = nodeType;
        this.maker = maker;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Class<? extends MutexNode> nodeType() {
        return nodeType;
    }

    @Override
    public MutexNode newNode(Context context) {
        return maker.apply(context);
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
    public boolean broadcasts() {
        return EnumSet.of(RICART_AGRAWALA, LAMPORT, MAEKAWA, SUZUKI_KASAMI).contains(this);
    }

    @Override
    public boolean hasCoordinator() {
        return this == CENTRAL;
    }

    @Override
    public boolean circulates(int nodes) {
        return this == TOKEN_RING;
    }
}
