package dev.contend.suites.cluster;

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
final class Session implements Member.Listener {
    private interface Task {
        void run() throws Exception;
    }

    private record Letter(int from, Envelope envelope) {}

    private final NodeServer server;
    private final Wire wire;
    private final BlockingQueue<Task> mailbox = new LinkedBlockingQueue<>();
    private final Stopwatch stopwatch = new Stopwatch();

    /** Messages of a run for which this node has not yet had its {@link Order.Go}. */
    private final List<Letter> early = new ArrayList<>();

    private Order.@Nullable Join place;
    private volatile @Nullable Member member;
    private @Nullable Performer performer;
    private long run;
    private long lastRunToGo;

    Session(NodeServer server, Wire wire) {
        this.server = server;
        this.wire = wire;
    }

    /** Returns once the fork has gone or has sent garbage. The node then leaves the group. */
    void serve() {
        Thread worker = Thread.ofPlatform().name("contend-node").daemon().start(this::work);
        try (wire) {
            while (true) {
                Order order = wire.receive(Order.class);
                if (order instanceof Order.Ping) {
                    reply(new Reply.Pong());
                    wire.flush();
                } else {
                    mailbox.add(() -> obey(order));
                }
            }
        } catch (IOException _) {
            Optional.ofNullable(member).ifPresent(Member::vanish);
        } finally {
            worker.interrupt();
            // JGroups may swallow the interrupt.
            mailbox.add(() -> Thread.currentThread().interrupt());
        }
    }

    private void work() {
        try (wire) {
            try {
                while (true) {
                    mailbox.take().run();
                    if (mailbox.isEmpty()) {
                        wire.flush();
                    }
                }
            } catch (InterruptedException _) {
                // The session is over.
            } catch (Exception e) {
                reply(new Reply.Failed(describe(e)));
                wire.flush();
            }
        } catch (IOException _) {
            // The fork has gone, which the other thread finds too.
        } finally {
            Thread.interrupted();
            Optional.ofNullable(member).ifPresent(Member::close);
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

    private void obey(Order order) throws Exception {
        switch (order) {
            case Order.Join join -> join(join);
            case Order.Meet(List<Endpoint> members) -> {
                members.forEach(server::requireAllowed);
                Objects.requireNonNull(member).meet(members);
                reply(new Reply.Met());
            }
            case Order.Begin(long number, String algorithm) -> begin(number, server.algorithm(algorithm));
            case Order.Call call -> reply(Objects.requireNonNull(performer).obey(call));
            case Order.Go _ -> go();
            case Order.End _ -> {
                performer = null;
                reply(new Reply.Ended(stopwatch.drain()));
            }
            case Order.Ping _ -> throw new IllegalStateException("a ping is answered when it is read");
        }
    }

    private void join(Order.Join join) throws Exception {
        if (place != null || join.nodes() > JGroupsCluster.MOST_NODES) {
            throw new ClusterException("was given a place that it cannot take");
        }
        join.founder().forEach(server::requireAllowed);
        place = join;
        Lockdown.apply();
        var joining = new Member(join, server.newTransport(), this);
        member = joining;
        reply(new Reply.Joined(new Endpoint(server.address().getAddress().getHostAddress(), joining.join())));
    }

    private void begin(long number, Function<Context, Node> algorithm) throws IOException {
        run = number;
        performer = new Performer(Objects.requireNonNull(place), number, this::post, stopwatch);
        reply(performer.start(algorithm));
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
        } else if (letter.envelope().run() == run && performer != null) {
            reply(performer.receive(letter.from(), letter.envelope().message()));
        }
    }

    @Override
    public void missed(int node) {
        mailbox.add(() -> {
            if (performer != null) {
                reply(performer.miss(node));
            }
        });
    }

    private void reply(Reply reply) throws IOException {
        wire.send(Reply.class, reply);
    }
}
