package dev.contend.cli.simulate;

import java.util.Optional;

/** A diagram's columns. Beyond what a page can hold, nodes share the last lane but one; node N often has a role of its own. */
record Lanes(int nodes, boolean hasCoordinator) {
    private static final int MOST = 25;

    int count() {
        return Math.min(nodes, MOST);
    }

    /** From 0. */
    int of(int node) {
        return node == nodes ? count() - 1 : Math.min(node - 1, MOST - 2);
    }

    boolean isShared(int lane) {
        return nodes > MOST && lane == MOST - 2;
    }

    String name(int lane) {
        return isShared(lane)
                ? "Nodes " + (lane + 1) + " to " + (nodes - 1)
                : "Node " + (lane < count() - 1 ? lane + 1 : nodes + (hasCoordinator ? " (coordinator)" : ""));
    }

    Optional<String> omission() {
        return nodes > MOST
                ? Optional.of(name(MOST - 2) + " share a line, and what happens among them is left out.")
                : Optional.empty();
    }
}
