package dev.contend.network.deadlock;

import java.util.Optional;
import java.util.random.RandomGenerator;

/** Hands out a workload's transactions. */
@FunctionalInterface
interface Plans {
    /** The node's next one, if there is any left for it. */
    Optional<Plan> next(int node, RandomGenerator random);
}
