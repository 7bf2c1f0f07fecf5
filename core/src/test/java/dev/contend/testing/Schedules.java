package dev.contend.testing;

import dev.contend.simulation.Delay;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Simulator;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded conditions for the simulator. */
public final class Schedules {
    private static final List<Delay> BOUNDED = List.of(
            Delay.USUAL,
            new Delay.Constant(Simulator.T),
            new Delay.Uniform(0, 2 * Simulator.T),
            new Delay.Uniform(0, 1));

    private Schedules() {}

    /** Bounded delays, on links that may reorder. Half the time most links are far faster than timeouts allow for. */
    public static NetworkConditions bounded(SplittableRandom random, int nodes) {
        NetworkConditions conditions =
                NetworkConditions.seeded(random.nextLong()).withDelay(BOUNDED.get(random.nextInt(BOUNDED.size())));
        for (int slow = random.nextBoolean() ? nodes : 0; slow > 0; slow--) {
            conditions = conditions.withLink(
                    random.nextInt(nodes) + 1, random.nextInt(nodes) + 1, new Delay.Uniform(0, 4 * Simulator.T));
        }
        return random.nextBoolean() ? conditions.reordering() : conditions;
    }

    /** Adds crashes, most of them of high nodes, and recoveries, some of them at once. */
    public static NetworkConditions withCrashes(NetworkConditions healthy, SplittableRandom random, int nodes) {
        NetworkConditions conditions = healthy;
        long span = Simulator.T << random.nextInt(2, 8);
        for (int crashes = random.nextInt(7); crashes > 0; crashes--) {
            int node = nodes - random.nextInt(random.nextInt(nodes) + 1);
            long time = random.nextLong(span);
            conditions = conditions.with(new Fault.Crash(node, time));
            if (random.nextInt(3) > 0) {
                conditions = conditions.with(
                        new Fault.Recovery(node, time + random.nextLong(random.nextBoolean() ? span : Simulator.T)));
            }
        }
        return conditions;
    }
}
