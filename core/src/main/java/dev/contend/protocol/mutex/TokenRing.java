package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;

/** Le Lann (1977): one token goes round, and its holder enters at most once before it passes it on. */
final class TokenRing extends MutexNode {
    enum Signal implements Message {
        TOKEN
    }

    private boolean wanting;

    TokenRing(Context context) {
        super(context);
    }

    @Override
    public void start() {
        if (context.id() == 1) {
            context.send(1, Signal.TOKEN);
        }
    }

    @Override
    protected void request() {
        wanting = true;
    }

    @Override
    protected void release() {
        wanting = false;
        passOn();
    }

    @Override
    public void receive(int from, Message token) {
        if (wanting) {
            enter();
        } else {
            passOn();
        }
    }

    private void passOn() {
        context.send(context.id() % context.nodes() + 1, Signal.TOKEN);
    }
}
