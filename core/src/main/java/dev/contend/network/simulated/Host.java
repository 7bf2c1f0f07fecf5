package dev.contend.network.simulated;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where one node runs: its context, and the things that can be due for it. */
final class Host extends Arrivals implements Context {
    /** How long the network takes to notice a dead node, as an unanswered heartbeat would. */
    private static final int HOPS_TO_NOTICE = 2;

    private final Simulator simulator;
    private final int id;

    /** Null while it is dead. */
    private @Nullable Node node;

    private @Nullable Occurrence alarm;
    private @Nullable Set<Integer> watched;

    Host(Simulator simulator, int id) {
        this.simulator = simulator;
        this.id = id;
    }

    boolean isAlive() {
        return node != null;
    }

    void boot(Node fresh, Consumer<Node> first) {
        node = fresh;
        call(0, first);
    }

    void crash() {
        node = null;
        watched = null;
        cancelTimer();
    }

    /** Calls the node later, unless it has crashed by then. */
    void call(long delay, Consumer<Node> action) {
        Node addressee = node;
        simulator.pending++;
        simulator.schedule(delay, new Occurrence() {
            @Override
            @SuppressWarnings("ReferenceEquality") // A node that has recovered is another.
            boolean happen() {
                simulator.pending--;
                boolean due = addressee != null && addressee == node;
                if (due) {
                    action.accept(Objects.requireNonNull(addressee));
                }
                return due;
            }
        });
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
        post(to, message, false);
    }

    @Override
    public void sendOrReturn(int to, Message message) {
        post(to, message, true);
    }

    private void post(int to, Message message, boolean returnable) {
        if (to == id) {
            call(0, self -> self.receive(id, message));
            return;
        }
        Host receiver = simulator.host(to);
        long now = simulator.now();
        long delay = simulator.links.arrival(id, this, to, now) - now;
        simulator.sent.count(message);
        simulator.pending++;
        simulator.schedule(delay, new Letter(receiver, message, now, returnable ? node : null));
    }

    /** A message on its way from this host. */
    final class Letter extends Occurrence {
        private final Host receiver;
        private final Message message;
        private final long sent;

        /** The sender, if it wants to hear of a failure. */
        private final @Nullable Node returnTo;

        private Letter(Host receiver, Message message, long sent, @Nullable Node returnTo) {
            this.receiver = receiver;
            this.message = message;
            this.sent = sent;
            this.returnTo = returnTo;
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // A node that has recovered is another.
        boolean happen() {
            simulator.pending--;
            Node addressee = receiver.node;
            boolean cut = simulator.links.isCut(id, receiver.id, due);
            if (addressee == null || cut) {
                show(cut ? Observer.Fate.CUT_OFF : Observer.Fate.RECEIVER_DEAD);
                if (returnTo != null && returnTo == node) {
                    long left = sent + simulator.timeFor(HOPS_TO_NOTICE) - due;
                    notice(Math.max(left, 0), sender -> sender.returned(receiver.id, message));
                }
            } else if (simulator.links.loses()) {
                show(Observer.Fate.LOST);
            } else {
                show(Observer.Fate.DELIVERED);
                simulator.delivered++;
                addressee.receive(id, message);
            }
            return true;
        }

        void show(Observer.Fate fate) {
            simulator.observer.message(id, receiver.id, message, sent, due, fate);
        }
    }

    private void notice(long delay, Consumer<Node> action) {
        simulator.notices++;
        call(delay, action);
    }

    @Override
    public void setTimer(int hops) {
        cancelTimer();
        alarm = new Occurrence() {
            @Override
            boolean happen() {
                if (!equals(alarm)) {
                    return false;
                }
                cancelTimer();
                simulator.observer.timedOut(id, due);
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
        watched.add(other);
        noticeTheUnreachable();
    }

    void noticeTheUnreachable() {
        if (watched != null) {
            watched.removeIf(other -> {
                boolean gone = !simulator.isAlive(other) || simulator.links.isCut(id, other, simulator.now());
                if (gone) {
                    notice(simulator.timeFor(HOPS_TO_NOTICE), watcher -> watcher.suspect(other));
                }
                return gone;
            });
        }
    }

    @Override
    public void report(Message event) {
        simulator.reported(id, event);
    }
}
