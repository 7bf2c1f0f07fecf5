package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Suzuki and Kasami (1985): broadcast a numbered request, and enter with the token. The token carries the queue, and the
 * number of each node's last entry, by which a stale request is known. Node 1 has it first.
 */
final class SuzukiKasami extends MutexNode {
    record Request(int number) implements Message {}

    /** {@code served} is indexed by node id. */
    record Token(List<Integer> served, List<Integer> queue) implements Message {}

    /** The highest number heard from each node. */
    private final int[] requested;

    private @Nullable Token token;
    private boolean wanting;

    SuzukiKasami(Context context) {
        super(context);
        requested = new int[context.nodes() + 1];
    }

    @Override
    public void start() {
        if (context.id() == 1) {
            token = new Token(Collections.nCopies(requested.length, 0), List.of());
        }
    }

    @Override
    protected void request() {
        wanting = true;
        if (token != null) {
            enter();
        } else {
            context.broadcast(new Request(++requested[context.id()]));
        }
    }

    @Override
    protected void release() {
        wanting = false;
        passOn(Objects.requireNonNull(token));
    }

    @Override
    public void receive(int from, Message message) {
        if (message instanceof Request(int number)) {
            requested[from] = Math.max(requested[from], number);
            if (token != null && !wanting && isOutstanding(from, token.served())) {
                passOn(token);
            }
        } else {
            token = (Token) message;
            enter();
        }
    }

    private boolean isOutstanding(int node, List<Integer> served) {
        return requested[node] == served.get(node) + 1;
    }

    private void passOn(Token held) {
        List<Integer> served = new ArrayList<>(held.served());
        served.set(context.id(), requested[context.id()]);
        LinkedHashSet<Integer> queue = new LinkedHashSet<>(held.queue());
        for (int node = 1; node < requested.length; node++) {
            if (isOutstanding(node, served)) {
                queue.add(node);
            }
        }
        if (queue.isEmpty()) {
            token = new Token(List.copyOf(served), List.of());
        } else {
            token = null;
            int next = queue.removeFirst();
            context.send(next, new Token(List.copyOf(served), List.copyOf(queue)));
        }
    }
}
