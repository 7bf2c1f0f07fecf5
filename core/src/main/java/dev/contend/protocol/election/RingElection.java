package dev.contend.protocol.election;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.Collections;
import java.util.List;

/** ELECTION goes round the ring collecting the live ids, and then COORDINATOR goes round naming the highest. */
class RingElection extends ElectionNode {
    /** The first id is the starter's. */
    record Election(List<Integer> ids) implements Message {}

    record Coordinator(int leader, int announcer) implements Message {}

    /** What the timer is running for. Only a bystander's is moved or stopped by the elections of others. */
    private enum Role {
        BYSTANDER,
        STARTER,
        RECOVERED
    }

    /** More than it takes to reach the next node, or to find it dead. */
    private static final int HOPS_A_NODE = 3;

    private Role role = Role.BYSTANDER;

    RingElection(Context context) {
        super(context);
    }

    @Override
    protected void elect() {
        role = Role.STARTER;
        takePart();
        context.setTimer(twoLaps() + turn());
        pass(new Election(List.of(context.id())));
    }

    @Override
    public void receive(int from, Message message) {
        if (message instanceof Election(List<Integer> ids)) {
            if (ids.getFirst() == context.id()) {
                announce(ids);
            } else {
                takePart();
                pass(new Election(Ids.append(ids, context.id())));
            }
        } else if (message instanceof Coordinator(int leader, int announcer)) {
            if (announcer != context.id()) {
                follow(leader);
                pass(message);
            } else if (role == Role.STARTER) {
                role = Role.BYSTANDER;
            }
        }
        awaitResult();
    }

    /** Skips a dead node. If the lap should have ended there, it ends here. */
    @Override
    public void returned(int dead, Message message) {
        if (message instanceof Election(List<Integer> ids) && ids.getFirst() == dead) {
            announce(ids);
            awaitResult();
        } else if (!(message instanceof Coordinator last && last.announcer() == dead)) {
            context.sendOrReturn(after(dead), message);
        }
    }

    private void announce(List<Integer> ids) {
        int winner = Collections.max(ids);
        follow(winner);
        pass(new Coordinator(winner, context.id()));
    }

    private void pass(Message message) {
        context.sendOrReturn(after(context.id()), message);
    }

    /** A message is lost if its sender dies while skipping a dead node, and then somebody must start again. */
    private void awaitResult() {
        if (role == Role.BYSTANDER) {
            if (isElecting()) {
                context.setTimer(twoLaps() + turn());
            } else {
                context.cancelTimer();
            }
        }
    }

    @Override
    public void timeout() {
        elect();
    }

    @Override
    public void suspect(int node) {
        if (isLeader(node)) {
            takePart();
            if (role == Role.BYSTANDER) {
                context.setTimer(turn());
            }
        }
    }

    /** An election that skipped this node may still be going round, and must not have the last word. */
    @Override
    public void recover() {
        role = Role.RECOVERED;
        takePart();
        context.setTimer(twoLaps());
    }

    private int twoLaps() {
        return 2 * HOPS_A_NODE * context.nodes();
    }

    /** Time for a lower node's ELECTION to get here first. If all started at once, they would send 2N² messages. */
    private int turn() {
        return HOPS_A_NODE * (context.id() - 1);
    }
}
