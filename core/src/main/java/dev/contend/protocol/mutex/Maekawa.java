package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Maekawa (1985): enter with the votes of a quorum. Each node has one vote, and any two quorums share a node.
 *
 * <p>Votes given in different orders could deadlock. So a voter that hears of an earlier request sends INQUIRE to the one
 * that has its vote, which YIELDs it if it has been told anywhere that it FAILED. A request that is displaced from the
 * head of a voter's queue must be told so too (Sanders, 1987).
 */
class Maekawa extends MutexNode {
    record Request(long time) implements Message {}

    enum Signal implements Message {
        VOTE,
        FAILED,
        INQUIRE,
        YIELD,
        RELEASE
    }

    private final int[] quorum;
    private long clock;

    // As a requester.
    private final BitSet votes = new BitSet();
    private final Queue<Integer> inquirers = new ArrayDeque<>();
    private int votesMissing;
    private boolean failed;

    // As a voter.
    private final Queue<LamportTimestamp> waiting = new PriorityQueue<>();
    private @Nullable LamportTimestamp votedFor;

    Maekawa(Context context) {
        super(context);
        quorum = GridQuorums.quorum(context.id(), context.nodes());
    }

    @Override
    protected void request() {
        votesMissing = quorum.length;
        failed = false;
        tellQuorum(new Request(++clock));
    }

    @Override
    protected void release() {
        votes.clear();
        inquirers.clear();
        tellQuorum(Signal.RELEASE);
    }

    private void tellQuorum(Message message) {
        for (int voter : quorum) {
            context.send(voter, message);
        }
    }

    @Override
    public void receive(int from, Message message) {
        if (message instanceof Request(long time)) {
            clock = Math.max(clock, time);
            consider(new LamportTimestamp(time, from));
            return;
        }
        switch ((Signal) message) {
            case VOTE -> {
                votes.set(from);
                if (--votesMissing == 0) {
                    enter();
                }
            }
            case FAILED -> {
                failed = true;
                yieldIfFailed();
            }
            case INQUIRE -> {
                // Otherwise a RELEASE is on its way, or will be.
                if (votes.get(from) && votesMissing > 0) {
                    inquirers.add(from);
                    yieldIfFailed();
                }
            }
            case YIELD -> {
                waiting.add(Objects.requireNonNull(votedFor, "YIELD of a vote that was not given"));
                voteForNext();
            }
            case RELEASE -> voteForNext();
        }
    }

    void yieldIfFailed() {
        while (failed && !inquirers.isEmpty()) {
            int voter = inquirers.remove();
            votes.clear(voter);
            votesMissing++;
            context.send(voter, Signal.YIELD);
        }
    }

    private void consider(LamportTimestamp request) {
        LamportTimestamp head = waiting.peek();
        waiting.add(request);
        if (votedFor == null) {
            voteForNext();
        } else if (votedFor.isBefore(request) || (head != null && head.isBefore(request))) {
            context.send(request.node(), Signal.FAILED);
        } else if (head != null && head.isBefore(votedFor)) {
            // The INQUIRE that was sent for the old head now serves the new one.
            context.send(head.node(), Signal.FAILED);
        } else {
            context.send(votedFor.node(), Signal.INQUIRE);
        }
    }

    private void voteForNext() {
        votedFor = waiting.poll();
        if (votedFor != null) {
            context.send(votedFor.node(), Signal.VOTE);
        }
    }

    /** Maekawa's quorums: the nodes stand in rows, and a quorum is a node's row and column. */
    private static final class GridQuorums {
        private GridQuorums() {}

        /** Any two quorums meet even if the last row is short, since two nodes share a row or one of theirs is full. */
        static int[] quorum(int node, int nodes) {
            int width = (int) Math.ceil(Math.sqrt(nodes));
            int rowStart = (node - 1) / width * width + 1;
            IntStream row = IntStream.range(rowStart, Math.min(rowStart + width, nodes + 1));
            IntStream column = IntStream.iterate(node - rowStart + 1, other -> other <= nodes, other -> other + width);
            return IntStream.concat(row, column).sorted().distinct().toArray();
        }
    }
}
