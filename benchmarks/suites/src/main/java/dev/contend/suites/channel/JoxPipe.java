package dev.contend.suites.channel;

import com.softwaremill.jox.Channel;
import com.softwaremill.jox.Select;
import com.softwaremill.jox.SelectClause;
import java.util.List;

/** Jox's channels. */
record JoxPipe(Channel<Element> channel) implements Pipe {
    static JoxPipe of(Capacity capacity) {
        if (capacity.isBuffered()) {
            return new JoxPipe(Channel.newBufferedChannel(capacity.elements()));
        }
        return new JoxPipe(capacity.isUnbounded() ? Channel.newUnlimitedChannel() : Channel.newRendezvousChannel());
    }

    /** A clause holds no state, so they are made only once. Jox has only a select that prefers the first. */
    static ReceivePort select(List<JoxPipe> pipes) {
        SelectClause<?>[] clauses =
                pipes.stream().map(pipe -> pipe.channel.receiveClause()).toArray(SelectClause<?>[]::new);
        return () -> (Element) Select.<Object>select(clauses);
    }

    @Override
    public void send(Element message) throws InterruptedException {
        channel.send(message);
    }

    @Override
    public Element receive() throws InterruptedException {
        return channel.receive();
    }
}
