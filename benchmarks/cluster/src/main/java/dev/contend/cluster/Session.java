package dev.contend.cluster;

import dev.contend.cluster.GroupMember.Envelope;
import dev.contend.cluster.GroupMember.MemberAddress;
import dev.contend.protocol.Context;
import dev.contend.protocol.Node;
import java.io.IOException;
import java.net.BindException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One fork's use of a node, from its connection until that ends. Orders and messages meet in one mailbox. */
final class Session implements GroupMember.Listener {
    private interface Task {
        void run() throws Exception;
    }

    private record Letter(int from, Envelope envelope) {}

    private final NodeServer server;
    private final NodeSocket nodeSocket;
    private final BlockingQueue<Task> mailbox = new LinkedBlockingQueue<>();
    private final WaitTimer stopwatch = new WaitTimer();

    /** Messages of a run for which this node has not yet had its {@link NodeRequest.Go}. */
    private final List<Letter> early = new ArrayList<>();

    private NodeRequest.@Nullable Join place;
    private volatile @Nullable GroupMember member;
    private @Nullable NodeRunner runner;
    private long run;
    private long lastRunToGo;

    Session(NodeServer server, NodeSocket nodeSocket) {
        this.server = server;
        this.nodeSocket = nodeSocket;
    }

    /** Returns once the fork has gone or has sent garbage. The node then leaves the group. */
    void serve() {
        Thread worker = Thread.ofPlatform().name("contend-node").daemon().start(this::work);
        try (nodeSocket) {
            while (true) {
                NodeRequest request = nodeSocket.receive(NodeRequest.class);
                if (request instanceof NodeRequest.Ping) {
                    reply(new NodeReply.Pong());
                    nodeSocket.flush();
                } else {
                    mailbox.add(() -> obey(request));
                }
            }
        } catch (IOException _) {
            Optional.ofNullable(member).ifPresent(GroupMember::vanish);
        } finally {
            worker.interrupt();
            // JGroups may swallow the interrupt.
            mailbox.add(() -> Thread.currentThread().interrupt());
        }
    }

    private void work() {
        try (nodeSocket) {
            try {
                while (true) {
                    mailbox.take().run();
                    if (mailbox.isEmpty()) {
                        nodeSocket.flush();
                    }
                }
            } catch (InterruptedException _) {
                // The session is over.
            } catch (Exception e) {
                reply(new NodeReply.Failed(describe(e)));
                nodeSocket.flush();
            }
        } catch (IOException _) {
            // The fork has gone, which the other thread finds too.
        } finally {
            Thread.interrupted();
            Optional.ofNullable(member).ifPresent(GroupMember::close);
        }
    }

    /** Other exceptions' messages hold addresses, which must stay out of the results. */
    private static String describe(Exception e) {
        return switch (e) {
            case ClusterException _ -> String.valueOf(e.getMessage());
            case BindException _ -> "has no free port for another cluster";
            default -> "failed with " + e.getClass().getName();
        };
    }

    private void obey(NodeRequest request) throws Exception {
        switch (request) {
            case NodeRequest.Join join -> join(join);
            case NodeRequest.Meet(List<MemberAddress> members) -> {
                members.forEach(server::requireAllowed);
                Objects.requireNonNull(member).meet(members);
                reply(new NodeReply.Met());
            }
            case NodeRequest.Begin(long number, String algorithm) -> begin(number, server.algorithm(algorithm));
            case NodeRequest.Call call -> reply(Objects.requireNonNull(runner).obey(call));
            case NodeRequest.Go _ -> go();
            case NodeRequest.End _ -> {
                runner = null;
                reply(new NodeReply.Ended(stopwatch.drain()));
            }
            case NodeRequest.Ping _ -> throw new IllegalStateException("a ping is answered when it is read");
        }
    }

    private void join(NodeRequest.Join join) throws Exception {
        if (place != null || join.nodes() > JGroupsCluster.MOST_NODES) {
            throw new ClusterException("was given a place that it cannot take");
        }
        join.founder().forEach(server::requireAllowed);
        place = join;
        DeserializationGuard.apply();
        var joining = new GroupMember(join, server.newTransport(), this);
        member = joining;
        reply(new NodeReply.Joined(
                new MemberAddress(server.address().getAddress().getHostAddress(), joining.join())));
    }

    private void begin(long number, Function<Context, Node> algorithm) throws IOException {
        run = number;
        runner = new NodeRunner(Objects.requireNonNull(place), number, this::post, stopwatch);
        reply(runner.start(algorithm));
    }

    private void go() throws IOException {
        lastRunToGo = run;
        List<Letter> held = List.copyOf(early);
        early.clear();
        for (Letter letter : held) {
            deliver(letter);
        }
    }

    private void post(int to, Envelope envelope) {
        if (to == Objects.requireNonNull(place).id()) {
            received(to, envelope);
        } else {
            Objects.requireNonNull(member).send(to, envelope);
        }
    }

    @Override
    public void received(int from, Envelope envelope) {
        mailbox.add(() -> deliver(new Letter(from, envelope)));
    }

    private void deliver(Letter letter) throws IOException {
        if (letter.envelope().run() > lastRunToGo) {
            early.add(letter);
        } else if (letter.envelope().run() == run && runner != null) {
            reply(runner.receive(letter.from(), letter.envelope().message()));
        }
    }

    @Override
    public void missed(int node) {
        mailbox.add(() -> {
            if (runner != null) {
                reply(runner.miss(node));
            }
        });
    }

    private void reply(NodeReply reply) throws IOException {
        nodeSocket.send(NodeReply.class, reply);
    }
}
