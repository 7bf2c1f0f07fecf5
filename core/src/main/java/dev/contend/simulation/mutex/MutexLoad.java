package dev.contend.simulation.mutex;

import java.util.List;

/** Who wants the critical section, and when. Times are in the network's {@linkplain dev.contend.simulation.Network#unit unit}. */
public sealed interface MutexLoad {
    /** One request at a time, from a node chosen at random, once the last entry's messages have arrived. */
    record Low(long entries) implements MutexLoad {}

    /** Every node always wants in. */
    record High(long entries) implements MutexLoad {}

    /** A request of a node that is still waiting or inside is made when it leaves. */
    record Script(List<Request> requests) implements MutexLoad {
        public Script {
            requests = List.copyOf(requests);
        }

        @Override
        public long entries() {
            return requests.size();
        }
    }

    /** One line of a script. */
    record Request(int node, double time) {}

    /** In all. */
    long entries();
}
