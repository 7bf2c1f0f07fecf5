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

        /** For a search, which makes any request that is not due at the start at any moment. An id may be repeated. */
        public static Script atAnyMoment(List<Integer> nodes) {
            return new Script(nodes.stream().map(node -> new Request(node, 1)).toList());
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
