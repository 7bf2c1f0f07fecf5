package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.election.ElectionNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The central mutex with an election inside. Each winner opens a new term and asks every node whether it holds or waits.
 * A node that has answered takes no grant of an earlier term, so even two winners at once cannot let two nodes in.
 */
class ElectingCentral extends MutexNode {
    enum Phase {
        OUTSIDE,
        WAITING,
        INSIDE
    }

    record Request(long term) implements Message {}

    record Grant(long term) implements Message {}

    record Release(long term) implements Message {}

    record Inquire(long term) implements Message {}

    record State(long term, Phase phase) implements Message {}

    /** Refuses an inquiry, and names the term that it must beat. */
    record Outdated(long term) implements Message {}

    private static final long NO_TERM = 0;

    /** After this, all that concerned the node's former life has arrived: answers to it, and news of its death. */
    private static final int HOPS_TO_REST = 2;

    private final ElectionNode election;
    private final Supplier<Queue<Integer>> policy;
    private Phase phase = Phase.OUTSIDE;

    /** The latest that this node knows of. Node i has the terms i, i + N, i + 2N and so on. */
    private long term = NO_TERM;

    /** Whether the term's coordinator has this node's state. */
    private boolean enrolled;

    private int lastWinner;

    /** Null unless the term is this node's. */
    private @Nullable CoordinatorTerm currentTerm;

    /** Null unless the node is resting after a crash. */
    private @Nullable List<Runnable> postponed;

    ElectingCentral(Context context, Function<Context, ElectionNode> elections, Supplier<Queue<Integer>> policy) {
        super(context);
        this.policy = policy;
        election = elections.apply(new NestedContext(context, this::heardFromElection));
    }

    @Override
    public void start() {
        int first = context.nodes();
        lastWinner = first;
        election.follow(first);
        term = first;
        enrolled = true;
        if (context.id() == first) {
            currentTerm = new CoordinatorTerm(context, term, policy.get());
        }
        election.start();
    }

    @Override
    protected void request() {
        phase = Phase.WAITING;
        tellCoordinator(new Request(term));
    }

    @Override
    protected void release() {
        phase = Phase.OUTSIDE;
        tellCoordinator(new Release(term));
    }

    private void tellCoordinator(Message message) {
        if (enrolled) {
            context.send((int) ((term - 1) % context.nodes()) + 1, message);
        }
    }

    @Override
    public void receive(int from, Message message) {
        if (postponed != null) {
            postponed.add(() -> receive(from, message));
            if (message instanceof Inquire(long of)) {
                // It holds nothing, and says so now, as it may die again before it answers.
                context.send(from, new State(of, Phase.OUTSIDE));
            }
            return;
        }
        switch (message) {
            case Request(long of) -> inOffice(of, current -> current.requested(from));
            case Release(long of) -> inOffice(of, current -> current.released(from));
            case State(long of, Phase theirs) -> inOffice(of, current -> current.answered(from, theirs));
            case Grant(long of) -> granted(from, of);
            case Inquire(long of) -> answer(from, of);
            case Outdated(long latest) -> learnOf(latest);
            default -> election.receive(from, message);
        }
    }

    private void inOffice(long of, Consumer<CoordinatorTerm> action) {
        if (currentTerm != null && of == term) {
            action.accept(currentTerm);
        }
    }

    private void granted(int coordinator, long of) {
        if (enrolled && of == term && phase == Phase.WAITING) {
            phase = Phase.INSIDE;
            enter();
        } else {
            // It is out of date, or was meant for this node before a crash.
            context.send(coordinator, new Release(of));
        }
    }

    private void answer(int coordinator, long of) {
        boolean inUse = of == term && enrolled;
        learnOf(of);
        if (of == term && !inUse) {
            enrolled = true;
            context.send(coordinator, new State(of, phase));
        } else {
            // A coordinator that has lost its memory can open a term for the second time, and must then go beyond it.
            context.send(coordinator, new Outdated(inUse ? term + 1 : term));
        }
    }

    private void learnOf(long other) {
        if (other > term) {
            term = other;
            enrolled = false;
            currentTerm = null;
            if (election.isLeader(context.id())) {
                openTerm();
            }
        }
    }

    private void openTerm() {
        term += Math.floorMod(context.id() - term - 1, context.nodes()) + 1;
        enrolled = false;
        currentTerm = new CoordinatorTerm(context, term, policy.get());
        currentTerm.inquire();
    }

    /** Even a coordinator that is elected again inquires, because the cause may be a node that is back from a crash. */
    private void heardFromElection(Message event) {
        if (event instanceof ElectionNode.Leader(int winner)) {
            // The first term needs no inquiry: nobody holds or waits yet.
            boolean isFirst = winner == lastWinner && term == NO_TERM;
            if (winner != lastWinner) {
                lastWinner = winner;
                context.report(event);
            }
            if (winner == context.id() && !isFirst) {
                openTerm();
            }
        }
    }

    @Override
    public void returned(int dead, Message message) {
        if (message instanceof Inquire(long of)) {
            inOffice(of, current -> current.released(dead));
        } else {
            election.returned(dead, message);
        }
    }

    @Override
    public void suspect(int node) {
        inOffice(term, current -> current.suspected(node));
        election.suspect(node);
    }

    @Override
    public void recover() {
        postponed = new ArrayList<>();
        context.setTimer(HOPS_TO_REST);
    }

    @Override
    public void timeout() {
        List<Runnable> due = postponed;
        if (due == null) {
            election.timeout();
        } else {
            postponed = null;
            due.forEach(Runnable::run);
            election.recover();
        }
    }

    /** The context of a node that runs inside another, which gets its reports. */
    private record NestedContext(Context outer, Consumer<Message> reports) implements Context {
        @Override
        public int id() {
            return outer.id();
        }

        @Override
        public int nodes() {
            return outer.nodes();
        }

        @Override
        public void send(int to, Message message) {
            outer.send(to, message);
        }

        @Override
        public void sendOrReturn(int to, Message message) {
            outer.sendOrReturn(to, message);
        }

        @Override
        public void setTimer(int hops) {
            outer.setTimer(hops);
        }

        @Override
        public void cancelTimer() {
            outer.cancelTimer();
        }

        @Override
        public void watch(int node) {
            outer.watch(node);
        }

        @Override
        public void report(Message event) {
            reports.accept(event);
        }

        @Override
        public void note(Message caption) {
            outer.note(caption);
        }
    }
}
