package dev.contend.simulation.deadlock;

import dev.contend.protocol.deadlock.DeadlockCommand;
import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.protocol.deadlock.Transaction;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Network;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Leads each node through its plans step by step, and restarts a transaction that is aborted. */
final class Transactions implements DeadlockWorkload {
    /** So many aborts of one transaction, while nobody commits, are a livelock. */
    private static final int MOST_FRUITLESS_ABORTS = 200;

    /** Enough for those aborts to outlast a transaction of the most locks on the slowest links. */
    private static final int LONGEST_BACK_OFF_BITS = 22;

    /** Where one node is in its plan. */
    private static final class Progress {
        final TransactionPlan plan;
        Transaction transaction;
        int step;
        int fruitlessAborts;
        long commitsAtLastAbort;

        Progress(TransactionPlan plan, Transaction transaction) {
            this.plan = plan;
            this.transaction = transaction;
        }
    }

    private final Network network;
    private final DeadlockChecker checker;
    private final int nodes;
    private final long total;
    private final TransactionPlans plans;
    private final Map<Integer, Progress> running = new HashMap<>();
    private final long[] attempts;
    private String livelock = "";

    Transactions(Network network, DeadlockChecker checker, int nodes, long total, TransactionPlans plans) {
        this.network = network;
        this.checker = checker;
        this.nodes = nodes;
        this.total = total;
        this.plans = plans;
        attempts = new long[nodes + 1];
    }

    @Override
    public void begin() {
        IntStream.rangeClosed(1, nodes).filter(network::isAlive).forEach(this::startNext);
    }

    private void startNext(int node) {
        running.remove(node);
        plans.next(node, network.random()).ifPresent(plan -> {
            Progress progress = new Progress(plan, new Transaction(node, plan.timestamp(), ++attempts[node]));
            running.put(node, progress);
            start(progress, 0);
        });
    }

    private void start(Progress progress, double pause) {
        progress.step = 0;
        checker.began(progress.transaction);
        tell(
                progress,
                new DeadlockCommand.Begin(progress.transaction, progress.plan.claim()),
                progress.plan.start(),
                pause);
    }

    private void tell(Progress progress, DeadlockCommand command, double notBefore, double pause) {
        long delay =
                Math.max(Math.round(notBefore * network.unit()) - network.now(), Math.round(pause * network.unit()));
        if (progress.fruitlessAborts > 1 && command instanceof DeadlockCommand.Begin) {
            network.tellAfterBackOff(progress.transaction.node(), command, delay);
        } else {
            network.tell(progress.transaction.node(), command, delay);
        }
    }

    @Override
    public void reported(int node, DeadlockEvent event) {
        if (event instanceof DeadlockEvent.Ready) {
            Progress progress = Objects.requireNonNull(running.get(node));
            TransactionPlan.Step step = progress.plan.steps().get(progress.step++);
            tell(progress, step.commandFor(progress.transaction), step.notBefore(), step.pause());
        } else if (event instanceof DeadlockEvent.Committed) {
            startNext(node);
        } else if (event instanceof DeadlockEvent.Aborted) {
            restart(node, Objects.requireNonNull(running.get(node)));
        }
    }

    private void restart(int node, Progress progress) {
        if (progress.commitsAtLastAbort != checker.commits()) {
            progress.commitsAtLastAbort = checker.commits();
            progress.fruitlessAborts = 0;
        }
        if (++progress.fruitlessAborts == MOST_FRUITLESS_ABORTS) {
            livelock = "livelock: node " + node + " was aborted " + MOST_FRUITLESS_ABORTS
                    + " times while nobody committed";
            network.stop();
            return;
        }
        // Backing off ever longer keeps a holder that is merely slow from looking like a livelock.
        int longest = 1 << Math.min(2 + progress.fruitlessAborts / 2, LONGEST_BACK_OFF_BITS);
        progress.transaction = new Transaction(node, progress.plan.timestamp(), ++attempts[node]);
        start(progress, network.random().nextDouble(1, longest));
    }

    /** Its transaction dies with it. */
    @Override
    public void crashed(int node) {
        running.remove(node);
    }

    @Override
    public void recovered(int node) {
        startNext(node);
    }

    @Override
    public void quiet() {
        if (checker.commits() == total) {
            network.stop();
        }
    }

    @Override
    public void end(EndReason ending) {
        if (!running.isEmpty()) {
            checker.reportCycles();
            String why = livelock.isEmpty() ? "stall: " + ending.reason() : livelock;
            network.violated(
                    DeadlockExperiment.LIVENESS,
                    why + "; " + checker.commits() + " of " + total + " transactions committed, and nodes "
                            + DeadlockChecker.abridged(new TreeSet<>(running.keySet())) + " are in the middle of one");
        }
    }

    /** Hands out a workload's transactions. */
    @FunctionalInterface
    interface TransactionPlans {
        /** The node's next one, if there is any left for it. */
        Optional<TransactionPlan> next(int node, RandomGenerator random);
    }
}
