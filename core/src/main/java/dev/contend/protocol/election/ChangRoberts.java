package dev.contend.protocol.election;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;

/** Chang and Roberts (1979): only the higher id travels on, so the one that gets all the way round is the highest. */
class ChangRoberts extends ElectionNode {
    record Election(int candidate) implements Message {}

    record Elected(int leader) implements Message {}

    ChangRoberts(Context context) {
        super(context);
    }

    @Override
    protected void elect() {
        takePart();
        pass(new Election(context.id()));
    }

    @Override
    public void receive(int from, Message message) {
        if (message instanceof Election(int candidate)) {
            if (candidate == context.id()) {
                accept(candidate);
                pass(new Elected(candidate));
            } else if (candidate > context.id()) {
                takePart();
                pass(message);
            } else if (!isElecting()) {
                elect();
            }
        } else if (message instanceof Elected(int leader) && leader != context.id()) {
            accept(leader);
            pass(message);
        }
    }

    private void pass(Message message) {
        context.send(after(context.id()), message);
    }
}
