package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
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
    private final Queue<Stamp> waiting = new PriorityQueue<>();
    private @Nullable Stamp votedFor;

    Maekawa(Context context) {
        super(context);
        quorum = Grid.quorum(context.id(), context.nodes());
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
            consider(new Stamp(time, from));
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

    private void consider(Stamp request) {
        Stamp head = waiting.peek();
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
}
