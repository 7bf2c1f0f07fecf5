package dev.contend.simulation;

import java.util.Set;

/** Something that goes wrong, or right again, at a time in ticks. */
public sealed interface Fault {
    /** Before time 0: a node that crashes then never starts. */
    long FROM_THE_START = -1;

    long NEVER = Long.MAX_VALUE;

    /** The node loses its state, and what it has sent still arrives. */
    record Crash(int node, long time) implements Fault {}

    /** A dead node comes back with no memory. */
    record Recovery(int node, long time) implements Fault {}

    /** Messages that would arrive from {@code time} until {@code healed} are dropped if just one end is in {@code side}. */
    record Partition(Set<Integer> side, long time, long healed) implements Fault {
        public Partition {
            side = Set.copyOf(side);
            if (healed <= time) {
                throw new IllegalArgumentException("A partition must end after it begins");
            }
        }

        boolean separates(int one, int other, long now) {
            return now >= time && now < healed && side.contains(one) != side.contains(other);
        }
    }

    long time();
}
