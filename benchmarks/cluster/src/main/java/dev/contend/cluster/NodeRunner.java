package dev.contend.cluster;

import dev.contend.cluster.GroupMember.Envelope;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One node's part in one run. It makes the node's calls, and notes what each did. Only the mailbox's thread uses it. */
final class NodeRunner implements Context {
    /** Takes what the node sends, to itself too. */
    interface Post {
        void send(int to, Envelope envelope);
    }

    private final NodeRequest.Join place;
    private final long run;
    private final Post post;
    private final WaitTimer stopwatch;
    private final Set<Integer> watched = new HashSet<>();
    private final List<Effect> effects = new ArrayList<>();

    /** Tells a timeout that is on its way from that of a later setting. */
    private long settings;

    /** Null before the start, and while it plays dead. */
    private @Nullable Node node;

    NodeRunner(NodeRequest.Join place, long run, Post post, WaitTimer stopwatch) {
        this.place = place;
        this.run = run;
        this.post = post;
        this.stopwatch = stopwatch;
    }

    NodeReply.Step start(Function<Context, Node> algorithm) {
        node = algorithm.apply(this);
        return step(NodeReply.Step.ORDER, Node::start);
    }

    NodeReply.Step obey(NodeRequest.Call call) {
        return step(NodeReply.Step.ORDER, self -> {
            switch (call) {
                case NodeRequest.Begin _ -> throw new IllegalStateException("the run has begun");
                case NodeRequest.Tell(Message command) -> self.command(command);
                case NodeRequest.Return(int to, Message message) -> self.returned(to, message);
                case NodeRequest.Suspect(int other) -> suspect(self, other);
                case NodeRequest.Timeout(long setting) -> {
                    if (setting == settings) {
                        self.timeout();
                    }
                }
                case NodeRequest.Crash _ -> {
                    node = null;
                    effects.add(new Effect.Crashed());
                }
            }
        });
    }

    NodeReply.Step receive(int from, Message message) {
        return step(from, self -> self.receive(from, message));
    }

    NodeReply.Step miss(int other) {
        effects.add(new Effect.Missed(other));
        return step(NodeReply.Step.NEW_VIEW, self -> suspect(self, other));
    }

    private void suspect(Node self, int other) {
        if (watched.remove(other)) {
            self.suspect(other);
        }
    }

    private NodeReply.Step step(int cause, Consumer<Node> call) {
        try {
            if (node != null) {
                call.accept(node);
            }
        } catch (RuntimeException e) {
            effects.add(new Effect.Threw(e.toString()));
        }
        var step = new NodeReply.Step(cause, List.copyOf(effects));
        effects.clear();
        return step;
    }

    @Override
    public int id() {
        return place.id();
    }

    @Override
    public int nodes() {
        return place.nodes();
    }

    @Override
    public void send(int to, Message message) {
        send(to, message, false);
    }

    @Override
    public void sendOrReturn(int to, Message message) {
        send(to, message, true);
    }

    private void send(int to, Message message, boolean orReturn) {
        Objects.checkIndex(to - 1, nodes());
        post.send(to, new Envelope(run, message));
        effects.add(new Effect.Sent(to, message, orReturn));
    }

    @Override
    public void setTimer(int hops) {
        effects.add(new Effect.SetTimer(hops, ++settings));
    }

    @Override
    public void cancelTimer() {
        settings++;
        effects.add(new Effect.CancelledTimer());
    }

    @Override
    public void watch(int other) {
        watched.add(other);
        effects.add(new Effect.Watches(other));
    }

    @Override
    public void report(Message event) {
        stopwatch.observe(event);
        effects.add(new Effect.Reported(event));
    }
}
