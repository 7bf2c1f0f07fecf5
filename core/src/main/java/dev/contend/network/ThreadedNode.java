package dev.contend.network;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.simulation.MessageCounts;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where one node runs. Its monitor is held during each call of the node, and is taken before the network's. */
final class ThreadedNode implements Context {
    /** How long the network takes to notice a dead node, as an unanswered heartbeat would. */
    private static final int HOPS_TO_NOTICE = 2;

    final Mailbox mailbox = new Mailbox();

    private final ThreadedNetwork network;
    private final int id;
    private final MessageCounts sent = new MessageCounts();
    private final Set<Integer> watched = new TreeSet<>();
    private long delivered;
    private TimerQueue.@Nullable Entry alarm;

    /** Tells a timeout that is already in the mailbox from that of a later setting. */
    private long settings;

    /** Null while it is dead. It changes under both monitors. */
    private volatile @Nullable Node node;

    ThreadedNode(ThreadedNetwork network, int id) {
        this.network = network;
        this.id = id;
    }

    boolean isAlive() {
        return node != null;
    }

    void boot(Node fresh, Consumer<Node> first) {
        node = fresh;
        call(first).run();
    }

    void crash() {
        node = null;
        watched.clear();
        cancelTimer();
    }

    /** What posts a call for the node that lives here now. The call is dropped if that has crashed by then. */
    @SuppressWarnings("ReferenceEquality") // A node that has recovered is another.
    Runnable call(Consumer<Node> action) {
        Node addressee = node;
        return () -> post(() -> {
            if (addressee != null && addressee == node) {
                action.accept(addressee);
            }
        });
    }

    private void post(Runnable call) {
        network.posted();
        mailbox.post(() -> {
            synchronized (this) {
                network.attempt(call);
            }
            network.handled();
        });
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public int nodes() {
        return network.nodes();
    }

    @Override
    public void send(int to, Message message) {
        send(to, message, null);
    }

    private void send(int to, Message message, @Nullable Runnable ifDead) {
        if (to == id) {
            call(self -> self.receive(id, message)).run();
        } else {
            ThreadedNode receiver = network.host(to);
            sent.count(message);
            receiver.post(() -> receiver.receive(id, message, ifDead));
        }
    }

    @Override
    public void sendOrReturn(int to, Message message) {
        send(to, message, call(sender -> sender.returned(to, message)));
    }

    private void receive(int from, Message message, @Nullable Runnable ifDead) {
        Node addressee = node;
        if (addressee != null) {
            delivered++;
            addressee.receive(from, message);
        } else if (ifDead != null) {
            network.notice(HOPS_TO_NOTICE, ifDead);
        }
    }

    @Override
    public void setTimer(int hops) {
        cancelTimer();
        long setting = settings;
        alarm = network.setTimeout(hops, call(self -> {
            if (setting == settings) {
                alarm = null;
                self.timeout();
            }
        }));
    }

    @Override
    public void cancelTimer() {
        settings++;
        if (alarm != null) {
            network.cancelTimeout(alarm);
            alarm = null;
        }
    }

    @Override
    public void watch(int other) {
        watched.add(other);
        noticeTheDead();
    }

    synchronized void noticeTheDead() {
        watched.removeIf(other -> {
            boolean dead = !network.isAlive(other);
            if (dead) {
                network.notice(HOPS_TO_NOTICE, call(watcher -> watcher.suspect(other)));
            }
            return dead;
        });
    }

    @Override
    public void report(Message event) {
        network.reported(id, event);
    }

    /** Adds what it sent to {@code sums}, and returns how many messages it received. */
    synchronized long addCounts(SortedMap<String, Long> sums) {
        sent.addTo(sums);
        return delivered;
    }
}
