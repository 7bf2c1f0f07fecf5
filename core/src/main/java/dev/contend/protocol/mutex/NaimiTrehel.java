package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;

/**
 * Naimi and Trehel (1987): a request follows pointers to whoever asked last, and turns each towards the new requester.
 * That last one then owes it the token. Node 1 has it first.
 */
final class NaimiTrehel extends MutexNode {
    record Request(int requester) implements Message {}

    enum Signal implements Message {
        TOKEN
    }

    private static final int NOBODY = 0;

    /** Who asked last, as far as this node knows. */
    private int last = 1;

    private int next = NOBODY;
    private boolean wanting;
    private boolean hasToken;

    NaimiTrehel(Context context) {
        super(context);
    }

    @Override
    public void start() {
        hasToken = context.id() == 1;
    }

    @Override
    protected void request() {
        wanting = true;
        if (hasToken) {
            enter();
        } else {
            context.send(last, new Request(context.id()));
            last = context.id();
        }
    }

    @Override
    protected void release() {
        wanting = false;
        passOnIfOwed();
    }

    @Override
    public void receive(int from, Message message) {
        if (message instanceof Request(int requester)) {
            if (last == context.id()) {
                next = requester;
                passOnIfOwed();
            } else {
                context.send(last, message);
            }
            last = requester;
        } else {
            hasToken = true;
            enter();
        }
    }

    private void passOnIfOwed() {
        if (hasToken && !wanting && next != NOBODY) {
            hasToken = false;
            context.send(next, Signal.TOKEN);
            next = NOBODY;
        }
    }
}
