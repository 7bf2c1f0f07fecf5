package dev.contend.simulation.election;

import dev.contend.simulation.Network;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Knows who is truly alive and whom each takes for the leader. A report costs it a few steps, however many the nodes. */
final class ElectionChecker {
    // What a node can believe, other than in a leader's id.
    private static final int DEAD = -2;
    private static final int UNAWARE = -1;
    private static final int ELECTING = 0;

    private static final long NEVER = -1;
    private static final int MOST_NAMED = 10;

    private final Network network;
    private final int[] beliefs;

    /** How many nodes hold each belief, from {@link #DEAD} up. */
    private final int[] believers;

    private int highestAlive;
    private long disturbedAt = NEVER;
    private long agreedAt = NEVER;
    private long elections;

    ElectionChecker(Network network, int nodes) {
        this.network = network;
        beliefs = new int[nodes + 1];
        believers = new int[nodes + 1 - DEAD];
        for (int node = 1; node <= nodes; node++) {
            boolean alive = network.isAlive(node);
            beliefs[node] = alive ? UNAWARE : DEAD;
            believers[beliefs[node] - DEAD]++;
            highestAlive = alive ? node : highestAlive;
        }
    }

    void electing(int node) {
        believe(node, ELECTING);
    }

    void accepted(int node, int leader) {
        believe(node, leader);
    }

    void crashed(int node) {
        while (highestAlive > 0 && (highestAlive == node || beliefs[highestAlive] == DEAD)) {
            highestAlive--;
        }
        believe(node, DEAD);
    }

    void recovered(int node) {
        highestAlive = Math.max(highestAlive, node);
        believe(node, ELECTING);
    }

    private void believe(int node, int belief) {
        believers[beliefs[node] - DEAD]--;
        believers[belief - DEAD]++;
        beliefs[node] = belief;
        if (!isAgreed()) {
            agreedAt = NEVER;
            if (disturbedAt == NEVER) {
                disturbedAt = network.now();
            }
        } else if (agreedAt == NEVER) {
            agreedAt = network.now();
        }
    }

    private int alive() {
        return beliefs.length - 1 - holding(DEAD);
    }

    private int holding(int belief) {
        return believers[belief - DEAD];
    }

    boolean isAgreed() {
        return highestAlive > 0 && holding(highestAlive) == alive();
    }

    /** Whether there are live nodes, and none of them has heard of any election. */
    boolean isForgotten() {
        return alive() > 0 && holding(UNAWARE) == alive();
    }

    /** Nothing more will happen by itself, so an election that was under way has either succeeded or failed. */
    void judge(String reason) {
        if (disturbedAt == NEVER) {
            return;
        }
        if (isAgreed()) {
            elections++;

            network.measure(ElectionExperiment.TIME_TO_LEADER, agreedAt - disturbedAt);
        } else if (alive() > 0) {
            complain(reason);
        }
        disturbedAt = NEVER;
    }

    private void complain(String reason) {
        List<Integer> leaders = leaders();
        if (leaders.size() > 1) {
            network.violated(ElectionExperiment.SAFETY, "there are " + leaders.size() + " leaders: " + name(leaders));
        } else if (!leaders.isEmpty() && leaders.getFirst() != highestAlive) {
            network.violated(
                    ElectionExperiment.SAFETY,
                    "the leader is " + name(leaders) + ", but the highest live node is " + highestAlive);
        }
        List<Integer> without = IntStream.range(1, beliefs.length)
                .filter(node -> beliefs[node] == UNAWARE || beliefs[node] == ELECTING)
                .boxed()
                .toList();
        if (!without.isEmpty()) {
            network.violated(
                    ElectionExperiment.LIVENESS, "the run stalled with no leader at " + name(without) + ": " + reason);
        }
    }

    private static String name(List<Integer> nodes) {
        return (nodes.size() == 1 ? "node " : "nodes ")
                + nodes.stream().limit(MOST_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
                + (nodes.size() > MOST_NAMED ? " and " + (nodes.size() - MOST_NAMED) + " more" : "");
    }

    /** Those that some live node takes for the leader, in order. */
    List<Integer> leaders() {
        return IntStream.range(1, beliefs.length)
                .filter(id -> holding(id) > 0)
                .boxed()
                .toList();
    }

    long elections() {
        return elections;
    }
}
