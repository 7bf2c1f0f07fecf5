package dev.contend.network;

import dev.contend.network.experiment.Counts;
import dev.contend.network.threaded.Mailbox;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.protocol.mutex.MutexNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One node of a cluster. An algorithm's node guards one section, so a site has one for each name, behind one mailbox. */
final class Site {
    final Mailbox mailbox = new Mailbox();

    private final int id;
    private final List<Site> sites;
    private final MutexAlgorithm algorithm;
    private final Map<String, Section> sections = new ConcurrentHashMap<>();
    private final Counts sent = new Counts();

    Site(int id, List<Site> sites, MutexAlgorithm algorithm) {
        this.id = id;
        this.sites = sites;
        this.algorithm = algorithm;
    }

    NodeLock open(String name) {
        Section section = new Section(name);
        sections.put(name, section);
        return section.lock;
    }

    void start(String name) {
        call(name, _ -> {});
    }

    private void call(String name, Consumer<Node> action) {
        mailbox.post(
                () -> action.accept(Objects.requireNonNull(sections.get(name)).started()));
    }

    synchronized void addCounts(SortedMap<String, Long> sums) {
        sent.addTo(sums);
    }

    private synchronized void count(Message message) {
        sent.count(message);
    }

    /** The network as one name's node sees it. */
    private final class Section implements Context {
        private final String name;
        private final NodeLock lock;
        private @Nullable Node node;

        Section(String name) {
            this.name = name;
            lock = new NodeLock(name, command -> call(name, self -> self.command(command)));
        }

        /** Another node's first message can overtake the call to start. */
        Node started() {
            if (node == null) {
                node = algorithm.newNode(this);
                node.start();
            }
            return node;
        }

        @Override
        public int id() {
            return id;
        }

        @Override
        public int nodes() {
            return sites.size();
        }

        @Override
        public void send(int to, Message message) {
            if (to != id) {
                count(message);
            }
            sites.get(to - 1).call(name, receiver -> receiver.receive(id, message));
        }

        /** No node of a cluster dies, so nothing returns. */
        @Override
        public void sendOrReturn(int to, Message message) {
            send(to, message);
        }

        /** Nor is any ever suspected. */
        @Override
        public void watch(int other) {}

        @Override
        public void setTimer(int hops) {
            throw new UnsupportedOperationException("A cluster has no timers, since no MutexAlgorithm sets one");
        }

        @Override
        public void cancelTimer() {}

        @Override
        public void report(Message event) {
            if (event == MutexNode.Event.ENTERED) {
                lock.entered();
            }
        }
    }
}
