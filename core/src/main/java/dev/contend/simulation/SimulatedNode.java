package dev.contend.simulation;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.simulation.EventQueue.ScheduledEvent;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where one node runs: its context, and the things that can be due for it. */
final class SimulatedNode extends FifoArrivalTimes implements Context {
    /** The sender of a command. */
    static final int APPLICATION = 0;

    private final Simulator simulator;
    private final int id;

    /** Null while it is dead. */
    private @Nullable Node node;

    /** Changes with each start and crash, so that what was meant for one node does not reach its successor. */
    private int life;

    private @Nullable ScheduledEvent alarm;
    private @Nullable Set<Integer> watched;

    SimulatedNode(Simulator simulator, int id) {
        this.simulator = simulator;
        this.id = id;
    }

    boolean isAlive() {
        return node != null;
    }

    void boot(Node fresh) {
        node = fresh;
        life++;
    }

    void start() {
        call(0, Node::start);
    }

    void crash() {
        node = null;
        life++;
        watched = null;
        cancelTimer();
    }

    /** Calls the node later, unless it has crashed by then. */
    private void call(long delay, Consumer<Node> action) {
        int meant = life;
        simulator.pending++;
        simulator.schedule(delay, new ScheduledEvent() {
            @Override
            boolean happen() {
                simulator.pending--;
                if (node == null || meant != life) {
                    return false;
                }
                action.accept(node);
                return true;
            }
        });
    }

    void tell(Message command, long delay) {
        simulator.post(simulator.now() + delay, command, APPLICATION, id, life);
    }

    /** Takes a command, or a message from itself. Returns false if it has crashed since. */
    boolean takeLocal(int from, Message message, long meant) {
        if (node == null || meant != life) {
            return false;
        }
        if (from == APPLICATION) {
            node.command(message);
        } else {
            node.receive(id, message);
        }
        return true;
    }

    /** Takes a message from another node. Returns false if this one is dead or cut off. */
    boolean take(int from, Message message, long sent) {
        long now = simulator.now();
        boolean cut = simulator.links.isCut(from, id, now);
        if (node == null || cut) {
            simulator.observer.message(
                    from, id, message, sent, now, cut ? Observer.Fate.CUT_OFF : Observer.Fate.RECEIVER_DEAD);
            return false;
        }
        if (simulator.links.loses()) {
            simulator.observer.message(from, id, message, sent, now, Observer.Fate.LOST);
        } else {
            simulator.observer.message(from, id, message, sent, now, Observer.Fate.DELIVERED);
            simulator.delivered++;
            node.receive(from, message);
        }
        return true;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public int nodes() {
        return simulator.nodes();
    }

    @Override
    public void send(int to, Message message) {
        send(to, message, message);
    }

    @Override
    public void sendOrReturn(int to, Message message) {
        send(to, message, new Registered(message, life));
    }

    /** A message whose sender, in this life, wants to hear of a failure. */
    record Registered(Message message, int life) {}

    private void send(int to, Message message, Object item) {
        long now = simulator.now();
        if (to == id) {
            simulator.post(now, message, id, id, life);
        } else {
            NodeIds.requireKnown(to, simulator.nodes());
            simulator.sent.count(message);
            simulator.post(simulator.links.arrival(id, this, to, now), item, id, to, now);
        }
    }

    void bounce(int to, Registered letter, long sent) {
        if (letter.life() == life) {
            long left = sent + simulator.timeFor(Simulator.HOPS_TO_NOTICE) - simulator.now();
            notice(Math.max(left, 0), sender -> sender.returned(to, letter.message()));
        }
    }

    private void notice(long delay, Consumer<Node> action) {
        simulator.notices++;
        call(delay, action);
    }

    @Override
    public void setTimer(int hops) {
        if (hops < 0) {
            throw new IllegalArgumentException("A timer cannot be set to " + hops + " hops");
        }
        cancelTimer();
        alarm = new ScheduledEvent() {
            @Override
            boolean happen() {
                if (!equals(alarm)) {
                    return false;
                }
                cancelTimer();
                simulator.observer.timedOut(id, simulator.now());
                Objects.requireNonNull(node).timeout();
                return true;
            }
        };
        simulator.pending++;
        simulator.schedule(simulator.timeFor(hops), alarm);
    }

    @Override
    public void cancelTimer() {
        if (alarm != null) {
            alarm = null;
            simulator.pending--;
        }
    }

    @Override
    public void watch(int other) {
        if (watched == null) {
            watched = new TreeSet<>();
        }
        if (!noticeIfGone(other)) {
            watched.add(other);
        }
    }

    void noticeTheUnreachable() {
        if (watched != null) {
            watched.removeIf(this::noticeIfGone);
        }
    }

    private boolean noticeIfGone(int other) {
        boolean gone = !simulator.isAlive(other) || simulator.links.isCut(id, other, simulator.now());
        if (gone) {
            notice(simulator.timeFor(Simulator.HOPS_TO_NOTICE), watcher -> watcher.suspect(other));
        }
        return gone;
    }

    @Override
    public void report(Message event) {
        simulator.reported(id, event);
    }

    @Override
    public void note(Message caption) {
        simulator.observer.noted(id, caption, simulator.now());
    }
}
