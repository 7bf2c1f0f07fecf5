package dev.contend.network;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.mutex.MutexNode;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The critical section of one name: a node of the algorithm at each site, and the locks in front of them.
 *
 * <p>It lasts while a user refers to one of its locks, or a node is inside or has asked to be. The nodes and their
 * messages reach it only weakly, so that a token that goes round does not keep it, and stops when it is gone. Nobody can
 * hold the name then, so a new section for it may begin afresh.
 */
final class NamedSection {
    /** Far longer than a message between threads usually takes. */
    private static final long HOP_MILLIS = 10;

    private final List<NodeLock> locks = new ArrayList<>();

    /** @param engaged keeps the locks that are held or wanted, whose users need not keep them meanwhile */
    NamedSection(String name, List<ClusterNode> sites, Algorithm algorithm, Set<NodeLock> engaged) {
        var self = new WeakReference<>(this);
        List<Part> parts = new ArrayList<>();
        for (ClusterNode site : sites) {
            Part part = new Part(site, algorithm, parts, self);
            parts.add(part);
            locks.add(new NodeLock(name, this, engaged, command -> part.call(node -> node.command(command))));
        }
        // Only now, since starting may send.
        parts.forEach(part -> part.call(_ -> {}));
    }

    NodeLock lockAt(int node) {
        return locks.get(node - 1);
    }

    void close() {
        locks.forEach(NodeLock::close);
    }

    /** The network as one site's node sees it. */
    private static final class Part implements Context {
        private final ClusterNode site;
        private final Algorithm algorithm;
        private final List<Part> parts;
        private final WeakReference<NamedSection> section;
        private @Nullable Node node;
        private long timerSettings;

        Part(ClusterNode site, Algorithm algorithm, List<Part> parts, WeakReference<NamedSection> section) {
            this.site = site;
            this.algorithm = algorithm;
            this.parts = parts;
            this.section = section;
        }

        void call(Consumer<Node> action) {
            site.mailbox.post(() -> action.accept(started()));
        }

        /** Another node's first message can overtake the call to start. */
        private Node started() {
            if (node == null) {
                node = algorithm.newNode(this);
                node.start();
            }
            return node;
        }

        @Override
        public int id() {
            return site.id;
        }

        @Override
        public int nodes() {
            return parts.size();
        }

        @Override
        public void send(int to, Message message) {
            if (section.refersTo(null)) {
                return;
            }
            if (to != site.id) {
                site.count(message);
            }
            parts.get(to - 1).call(receiver -> receiver.receive(site.id, message));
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
            if (algorithm.assumptions().contains(Assumption.BOUNDED_DELAY)) {
                throw new UnsupportedOperationException(
                        algorithm.id() + " sets a timer, and threads have no bounded delay."
                                + " If an early timeout does it no harm, leave BOUNDED_DELAY out of its @Assumes");
            }
            long setting = ++timerSettings;
            CompletableFuture.delayedExecutor(hops * HOP_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> call(timed -> {
                        if (setting == timerSettings && !section.refersTo(null)) {
                            timed.timeout();
                        }
                    }));
        }

        @Override
        public void cancelTimer() {
            timerSettings++;
        }

        @Override
        public void report(Message event) {
            if (event == MutexNode.Event.ENTERED) {
                Objects.requireNonNull(section.get()).lockAt(site.id).entered();
            }
        }
    }
}
