package dev.contend.protocol.mutex;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Context;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.election.ElectionNode;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Variants of {@link MutexAlgorithm#CENTRAL}, as makers of nodes. A policy makes the coordinator's queue of waiting ids,
 * whose order is that of the grants: {@code PriorityQueue::new} favours low ids.
 */
public final class CentralMutex {
    private CentralMutex() {}

    public static Function<Context, MutexNode> granting(Supplier<Queue<Integer>> policy) {
        return context -> new Central(context, policy.get());
    }

    /** The queue in which a policy of your own decides. */
    public static Queue<Integer> queueOf(SchedulingPolicy policy) {
        return new PolicyQueue(policy);
    }

    /** Grants in the order of arrival. */
    public static Function<Context, MutexNode> electing(ElectionAlgorithm election) {
        return electing(election, ArrayDeque::new);
    }

    /**
     * Replaces a dead coordinator, and assumes only what the election does. Throws {@link IllegalArgumentException} if
     * that rules out crashes.
     */
    public static Function<Context, MutexNode> electing(ElectionAlgorithm election, Supplier<Queue<Integer>> policy) {
        return electing(election, election::newNode, policy);
    }

    /** The same for any election, whose {@code nodes} are made as they are, with nothing wrapped round them. */
    public static Function<Context, MutexNode> electing(
            Algorithm election, Function<Context, ElectionNode> nodes, Supplier<Queue<Integer>> policy) {
        if (!election.toleratesCrashes()) {
            throw new IllegalArgumentException(
                    election.id() + " cannot replace a dead coordinator: use bully or ring-election,"
                            + " or a class that does not assume NO_CRASHES");
        }
        return context -> new ElectingCentral(context, nodes, policy);
    }
}
