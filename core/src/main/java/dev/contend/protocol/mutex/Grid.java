package dev.contend.protocol.mutex;

import java.util.stream.IntStream;

/** Maekawa's quorums: the nodes stand in rows, and a quorum is a node's row and column. */
final class Grid {
    private Grid() {}

    /** Any two quorums meet even if the last row is short, since two nodes share a row or one of theirs is full. */
    static int[] quorum(int node, int nodes) {
        int width = (int) Math.ceil(Math.sqrt(nodes));
        int rowStart = (node - 1) / width * width + 1;
        IntStream row = IntStream.range(rowStart, Math.min(rowStart + width, nodes + 1));
        IntStream column = IntStream.iterate(node - rowStart + 1, other -> other <= nodes, other -> other + width);
        return IntStream.concat(row, column).sorted().distinct().toArray();
    }
}
