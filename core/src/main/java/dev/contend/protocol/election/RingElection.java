package dev.contend.protocol.election;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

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
                pass(new Election(IdList.append(ids, context.id())));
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

    /**
     * An immutable list that shares its array with the list that it extends, so that a lap of the ring takes N steps and not N².
     * Only one thread at a time may extend a list: the one that holds the message.
     */
    static final class IdList extends AbstractList<Integer> implements RandomAccess {
        /** No id is 0, so that marks a place that no longer list has taken. */
        private final int[] shared;

        private final int size;

        private IdList(int[] shared, int size) {
            this.shared = shared;
            this.size = size;
        }

        static List<Integer> append(List<Integer> ids, int id) {
            int size = ids.size();
            int[] array;
            if (ids instanceof IdList own && size < own.shared.length && own.shared[size] == 0) {
                array = own.shared;
            } else {
                array = new int[2 * size + 1];
                for (int i = 0; i < size; i++) {
                    array[i] = ids.get(i);
                }
            }
            array[size] = id;
            return new IdList(array, size + 1);
        }

        @Override
        public Integer get(int index) {
            return shared[Objects.checkIndex(index, size)];
        }

        @Override
        public int size() {
            return size;
        }
    }
}
