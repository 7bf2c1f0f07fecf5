package dev.contend.simulation.deadlock;

import dev.contend.protocol.deadlock.Resource;
import dev.contend.simulation.deadlock.Transactions.TransactionPlans;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Transactions that take locks one by one in a random order, work for one unit of time and commit. They choose among
 * nearby sites, each with as many locks as a transaction takes, so that conflicts are as frequent for any number of nodes.
 */
final class RandomPlans implements TransactionPlans {
    private static final int NEARBY_SITES = 5;

    private final int nodes;
    private final long transactions;
    private final List<String> names;
    private final boolean releaseEarly;
    private long made;

    RandomPlans(int nodes, long transactions, int locksEach, boolean releaseEarly) {
        this.nodes = nodes;
        this.transactions = transactions;
        this.releaseEarly = releaseEarly;
        names = IntStream.rangeClosed(1, locksEach)
                .mapToObj(number -> "L" + number)
                .toList();
    }

    @Override
    public Optional<TransactionPlan> next(int node, RandomGenerator random) {
        if (made == transactions) {
            return Optional.empty();
        }
        List<TransactionPlan.Step> steps = new ArrayList<>();
        List<Resource> held = new ArrayList<>();
        Set<Resource> taken = new HashSet<>();
        while (taken.size() < names.size()) {
            int offset = random.nextInt(Math.min(NEARBY_SITES, nodes)) - NEARBY_SITES / 2;
            Resource lock =
                    new Resource(names.get(random.nextInt(names.size())), Math.floorMod(node - 1 + offset, nodes) + 1);
            if (taken.add(lock)) {
                double pause = random.nextDouble();
                if (releaseEarly && !held.isEmpty() && random.nextBoolean()) {
                    steps.add(new TransactionPlan.Step(
                            TransactionPlan.Verb.RELEASES,
                            List.of(held.remove(random.nextInt(held.size()))),
                            0,
                            pause));
                    pause = 0;
                }
                steps.add(new TransactionPlan.Step(TransactionPlan.Verb.TAKES, List.of(lock), 0, pause));
                held.add(lock);
            }
        }
        steps.add(new TransactionPlan.Step(TransactionPlan.Verb.COMMITS, List.of(), 0, 1));
        return Optional.of(new TransactionPlan(++made, 0, steps));
    }
}
