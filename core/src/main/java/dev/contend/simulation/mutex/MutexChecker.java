package dev.contend.simulation.mutex;

import dev.contend.simulation.EndReason;
import dev.contend.simulation.Network;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Knows who truly waits and who is inside. It checks that one is at a time and that all get in, and times them. */
final class MutexChecker {
    private static final long NOT_WAITING = -1;
    private static final int MOST_NAMED = 10;

    private final Network network;
    private final long[] waitingSince;
    private final long[] entriesOf;
    private final boolean[] isInside;
    private int inside;
    private int waiting;
    private long entries;
    private long lastLeft = NOT_WAITING;

    /** Since when somebody has been waiting with nobody inside. */
    private long unservedSince;

    private long longestUnserved;

    MutexChecker(Network network, int nodes) {
        this.network = network;
        waitingSince = new long[nodes + 1];
        Arrays.fill(waitingSince, NOT_WAITING);
        entriesOf = new long[nodes + 1];
        isInside = new boolean[nodes + 1];
    }

    void requested(int node) {
        waitingSince[node] = network.now();
        if (waiting++ == 0) {
            unservedSince = waitingSince[node];
        }
    }

    /** Returns false if the node had not asked. */
    boolean entered(int node) {
        long since = waitingSince[node];
        if (since == NOT_WAITING) {
            network.violated(MutexExperiment.SAFETY, "node " + node + " was let in without having asked");
            return false;
        }
        long now = network.now();
        if (inside == 0) {
            longestUnserved = Math.max(longestUnserved, now - unservedSince);
        } else {
            int other = IntStream.range(1, isInside.length)
                    .filter(id -> isInside[id])
                    .findFirst()
                    .orElseThrow();
            network.violated(MutexExperiment.SAFETY, "node " + node + " entered while node " + other + " was inside");
        }
        network.measure(MutexExperiment.WAIT, now - since);
        if (since < lastLeft) {
            network.measure(MutexExperiment.HAND_OVER, now - lastLeft);
        }
        stopWaiting(node);
        isInside[node] = true;
        inside++;
        entries++;
        entriesOf[node]++;
        return true;
    }

    void left(int node) {
        if (isInside[node]) {
            isInside[node] = false;
            inside--;
            lastLeft = network.now();
            unservedSince = lastLeft;
        }
    }

    void crashed(int node) {
        left(node);
        stopWaiting(node);
    }

    private void stopWaiting(int node) {
        if (waitingSince[node] != NOT_WAITING) {
            waitingSince[node] = NOT_WAITING;
            waiting--;
        }
    }

    void end(EndReason ending) {
        if (waiting > 0) {
            List<Integer> named = IntStream.range(1, waitingSince.length)
                    .filter(node -> waitingSince[node] != NOT_WAITING)
                    .limit(MOST_NAMED)
                    .boxed()
                    .toList();
            String more = waiting > MOST_NAMED ? " and " + (waiting - MOST_NAMED) + " more" : "";
            network.violated(
                    MutexExperiment.LIVENESS,
                    "the run stalled with " + (waiting == 1 ? "node " : "nodes ")
                            + named.toString().replaceAll("[\\[\\]]", "") + more + " still waiting: "
                            + ending.reason());
        }
    }

    long entries() {
        return entries;
    }

    long longestUnserved() {
        return longestUnserved;
    }

    /** Jain's index of the entries of nodes 1 to {@code requesters}: 1 if all had as many. */
    double fairness(int requesters) {
        double squares = Arrays.stream(entriesOf, 1, requesters + 1)
                .mapToDouble(count -> (double) count * count)
                .sum();
        double sum = Arrays.stream(entriesOf, 1, requesters + 1).sum();
        return squares == 0 ? 1 : sum * sum / (requesters * squares);
    }
}
