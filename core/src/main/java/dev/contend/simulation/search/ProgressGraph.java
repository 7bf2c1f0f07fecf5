package dev.contend.simulation.search;

import java.util.Arrays;
import java.util.BitSet;

/** The moves between states, less the faults and requests that need not come. It shows where a run goes round for ever. */
final class ProgressGraph {
    /** What {@link #traps} needs for each state. */
    static final int BYTES_TO_ANALYSE = 5 * Integer.BYTES;

    private final IntList targets = new IntList();

    /** Where the edges of each state end. */
    private final IntList ends = new IntList();

    /** An edge from the first state that is not yet {@linkplain #finishState finished}. */
    void add(int target) {
        targets.add(target);
    }

    void finishState() {
        ends.add(targets.size());
    }

    long bytes() {
        return targets.bytes() + ends.bytes();
    }

    private int firstEdge(int state) {
        return state == 0 ? 0 : ends.get(state - 1);
    }

    /** The states of the cycles that no edge leaves: the bottom strongly connected components, after Tarjan (1972). */
    BitSet traps() {
        int count = ends.size();
        int[] order = new int[count];
        int[] low = new int[count];
        int[] nextEdge = new int[count];
        int[] path = new int[count];
        int[] open = new int[count];
        BitSet closed = new BitSet();
        BitSet leaves = new BitSet();
        BitSet traps = new BitSet();
        int visited = 0;
        int opened = 0;
        for (int root = 0; root < count; root++) {
            path[0] = root;
            for (int depth = order[root] == 0 ? 0 : -1; depth >= 0; ) {
                int state = path[depth];
                if (order[state] == 0) {
                    order[state] = ++visited;
                    low[state] = visited;
                    nextEdge[state] = firstEdge(state);
                    open[opened++] = state;
                }
                if (nextEdge[state] < ends.get(state)) {
                    int target = targets.get(nextEdge[state]);
                    if (order[target] == 0) {
                        // The edge is looked at again on the way back.
                        path[++depth] = target;
                        continue;
                    }
                    nextEdge[state]++;
                    if (closed.get(target)) {
                        leaves.set(state);
                    } else {
                        low[state] = Math.min(low[state], low[target]);
                    }
                    continue;
                }
                depth--;
                if (low[state] == order[state]) {
                    int end = opened;
                    boolean trap = firstEdge(state) < ends.get(state);
                    do {
                        closed.set(open[--opened]);
                        trap &= !leaves.get(open[opened]);
                    } while (open[opened] != state);
                    if (trap) {
                        Arrays.stream(open, opened, end).forEach(traps::set);
                    }
                }
            }
        }
        return traps;
    }
}
