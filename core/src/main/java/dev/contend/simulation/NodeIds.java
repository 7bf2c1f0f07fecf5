package dev.contend.simulation;

import dev.contend.protocol.Algorithm;

/** Checks the nodes that a caller names, and throws {@link IllegalArgumentException}. */
public final class NodeIds {
    private NodeIds() {}

    public static void requireEnough(Algorithm algorithm, int nodes) {
        if (nodes < algorithm.fewestNodes()) {
            throw new IllegalArgumentException(
                    algorithm.id() + " needs at least " + algorithm.fewestNodes() + " nodes, not " + nodes);
        }
    }

    public static void requireKnown(int node, int nodes) {
        if (node < 1 || node > nodes) {
            throw new IllegalArgumentException("There is no node " + node + ": the ids are 1 to " + nodes);
        }
    }
}
