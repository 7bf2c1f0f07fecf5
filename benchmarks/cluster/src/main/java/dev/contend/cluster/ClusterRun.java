package dev.contend.cluster;

import dev.contend.network.ThreadedNetwork;
import dev.contend.network.TimerQueue;
import dev.contend.protocol.Message;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.MessageCounts;
import dev.contend.simulation.Network;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Violation;
import dev.contend.simulation.election.ElectionExperiment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One experiment on a cluster, on the caller's thread. It follows the nodes' steps in a causal order, and so knows what
 * is in flight, and shows the checker only states that the cluster could have been in. Its times are the fork's own.
 */
final class ClusterRun implements Network {
    /** A step here takes far longer than one on threads. */
    private static final int SLOWER = 20;

    private final NodeConnections connections;
    private final Experiment experiment;
    private final SplittableRandom random;
    private final DurationSink durations;
    private final long began = System.nanoTime();
    private final CausalOrder steps = new CausalOrder();
    private final TimerQueue actions = new TimerQueue();
    private final NodeTimers timeouts = new NodeTimers(this::now);
    private final MessageCounts sent = new MessageCounts();
    private final List<Violation> violations = new ArrayList<>();
    private final Set<Integer> alive;
    private final Set<CausalOrder.Link> watches = new LinkedHashSet<>();

    /** Steps that are owed for an order, or for a new view. */
    private int callsInFlight;

    private int delayedCommands;
    private boolean stirredSinceQuiet = true;
    private long sinceLastReport;
    private long delivered;
    private @Nullable EndReason ending;

    ClusterRun(NodeConnections connections, Experiment experiment, long seed, DurationSink durations) {
        this.connections = connections;
        this.experiment = experiment;
        this.durations = durations;
        random = new SplittableRandom(seed);
        alive = new HashSet<>(connections.present());
    }

    void begin(long number, String algorithm) {
        connections.present().forEach(node -> call(node, new NodeRequest.Begin(number, algorithm)));
        experiment.begin(this);
        connections.sendToAll(new NodeRequest.Go());
    }

    /** Goes on until the run has ended, or nothing more would happen by itself. */
    void proceed() throws InterruptedException {
        while (ending == null) {
            boolean idle = callsInFlight == 0 && !steps.hasMessagesOnTheWay();
            boolean quiet = idle && timeouts.nextDue() == TimerQueue.NEVER && delayedCommands == 0;
            // Waiting for earlier commands keeps what a delayed one causes from overtaking them, as in a mailbox.
            long actionDue = callsInFlight == 0 ? actions.nextDue() : TimerQueue.NEVER;
            long due = Math.min(actionDue, idle ? timeouts.nextDue() : TimerQueue.NEVER);
            long now = now();
            if (quiet && stirredSinceQuiet) {
                stirredSinceQuiet = false;
                experiment.quiet();
            } else if (quiet && actions.isEmpty()) {
                return;
            } else if (actionDue <= now) {
                stirredSinceQuiet = true;
                while (actions.nextDue() <= now && ending == null) {
                    actions.take().action().run();
                }
            } else if (due <= now) {
                timeouts.fireNext();
            } else if (due == TimerQueue.NEVER) {
                follow(connections.await().orElseThrow(this::stalled));
            } else {
                connections.poll(due - now).ifPresent(this::follow);
            }
        }
    }

    /** Ends the node for good. The others learn of it from JGroups alone. */
    void kill(int node, Runnable killing) {
        alive.remove(node);
        experiment.crashed(node);
        killing.run();
        connections.dismiss(node);
        callsInFlight += connections.present().size();
        stirredSinceQuiet = true;
    }

    RunSummary end() {
        long time = now();
        EndReason how = Objects.requireNonNullElse(ending, EndReason.SILENT);
        experiment.end(how);
        return new RunSummary(
                sent.addTo(new TreeMap<>()), delivered, timeouts.notices(), time, how, List.copyOf(violations));
    }

    private ClusterException stalled() {
        return steps.busyLink()
                .map(link -> connections.failure(link.from(), "no longer reaches " + connections.name(link.to())))
                .orElseGet(() -> new ClusterException("every node answers, but the cluster has stalled"));
    }

    private void follow(NodeConnections.Received received) {
        if (received.reply() instanceof NodeReply.Step step) {
            steps.arrived(received.node(), step);
        }
        while (ending == null) {
            Optional<CausalOrder.Due> due = steps.take();
            if (due.isEmpty()) {
                return;
            }
            follow(due.get());
        }
    }

    private void follow(CausalOrder.Due due) {
        int node = due.node();
        int from = due.step().cause();
        if (due.handled().isEmpty()) {
            callsInFlight--;
        } else if (!isAlive(node)) {
            bounce(from, due.handled().get());
        } else if (from != node) {
            delivered++;
        }
        due.step().effects().forEach(effect -> apply(node, effect));
        if (++sinceLastReport > EndReason.patience(connections.size()) / SLOWER) {
            endAs(EndReason.NO_PROGRESS);
        }
    }

    private void apply(int node, Effect effect) {
        switch (effect) {
            case Effect.Sent sending -> send(node, sending);
            case Effect.Reported(Message event) -> {
                sinceLastReport = 0;
                experiment.reported(node, event);
            }
            case Effect.SetTimer(int hops, long setting) ->
                timeouts.setTimer(node, hops, () -> call(node, new NodeRequest.Timeout(setting)));
            case Effect.CancelledTimer _ -> timeouts.cancelTimer(node);
            case Effect.Watches(int other) -> {
                watches.add(new CausalOrder.Link(node, other));
                noticeTheDead();
            }
            case Effect.Crashed _ -> {
                alive.remove(node);
                timeouts.cancelTimer(node);
                experiment.crashed(node);
                noticeTheDead();
            }
            case Effect.Missed(int other) -> {
                if (connections.present().contains(other)) {
                    throw connections.failure(other, "has died, or is cut off from " + connections.name(node));
                }
                watches.remove(new CausalOrder.Link(node, other));
            }
            case Effect.Threw(String exception) -> {
                violated(HANDLING, exception);
                endAs(EndReason.NODE_FAILED);
            }
        }
    }

    private void send(int from, Effect.Sent sending) {
        if (sending.to() != from) {
            sent.count(sending.message());
        }
        if (connections.present().contains(sending.to())) {
            steps.sent(from, sending);
        } else {
            bounce(from, sending);
        }
    }

    private void bounce(int from, Effect.Sent lost) {
        if (lost.orReturn()) {
            timeouts.notice(() -> call(from, new NodeRequest.Return(lost.to(), lost.message())));
        }
    }

    /** While a new view is on its way, a notice cannot fire, and afterwards the node has used up its watch. */
    private void noticeTheDead() {
        for (CausalOrder.Link watch : List.copyOf(watches)) {
            if (!isAlive(watch.to())) {
                watches.remove(watch);
                timeouts.notice(() -> call(watch.from(), new NodeRequest.Suspect(watch.to())));
            }
        }
    }

    private void call(int node, NodeRequest.Call call) {
        if (isAlive(node)) {
            callsInFlight++;
            stirredSinceQuiet = true;
            connections.send(node, call);
        }
    }

    private void endAs(EndReason reason) {
        if (ending == null) {
            ending = reason;
        }
    }

    @Override
    public long now() {
        return System.nanoTime() - began;
    }

    @Override
    public long unit() {
        return ThreadedNetwork.UNIT;
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    @Override
    public void tell(int node, Message command, long delay) {
        if (delay == 0) {
            call(node, new NodeRequest.Tell(command));
        } else {
            delayedCommands++;
            after(delay, () -> {
                delayedCommands--;
                call(node, new NodeRequest.Tell(command));
            });
        }
    }

    @Override
    public void after(long delay, Runnable action) {
        long due = now() + delay;
        actions.add(due, due, action);
    }

    @Override
    public boolean isAlive(int node) {
        return alive.contains(node);
    }

    @Override
    public void crash(int node) {
        call(node, new NodeRequest.Crash());
    }

    @Override
    public void recover(int node) {
        throw new UnsupportedOperationException("on a cluster a node stays dead until the run is over");
    }

    /**
     * Only an election's time is taken here, since it starts with the fork's own act. The nodes time their waits, and
     * the span between two nodes' reports is no longer than the reports' own journeys.
     */
    @Override
    public void measure(String name, long time) {
        if (name.equals(ElectionExperiment.TIME_TO_LEADER)) {
            durations.record(name, time);
        }
    }

    @Override
    public void violated(String property, String details) {
        if (violations.size() < RunSummary.MOST_VIOLATIONS) {
            violations.add(new Violation(property, now(), details));
        }
    }

    @Override
    public void stop() {
        endAs(EndReason.STOPPED);
    }
}
