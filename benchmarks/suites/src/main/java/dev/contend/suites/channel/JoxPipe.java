package dev.contend.suites.channel;

import com.softwaremill.jox.Channel;
import com.softwaremill.jox.Select;
import com.softwaremill.jox.SelectClause;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Jox's channels. */
record JoxPipe(Channel<Element> channel) implements Pipe {
    static JoxPipe of(Capacity capacity) {
        if (capacity.isBuffered()) {
            return new JoxPipe(Channel.newBufferedChannel(capacity.elements()));
        }
        return new JoxPipe(capacity.isUnbounded() ? Channel.newUnlimitedChannel() : Channel.newRendezvousChannel());
    }

    /** Jox has only a select that prefers the first. A clause that receives holds no state, so it is made only once. */
    record Selects() implements Selector<JoxPipe> {
        @Override
        public ReceivePort receiving(List<JoxPipe> pipes) {
            SelectClause<?>[] clauses = receives(pipes).toArray(SelectClause<?>[]::new);
            return () -> (Element) Select.<Object>select(clauses);
        }

        /** Its timed select starts a thread, so that is called only when nothing is ready. */
        @Override
        public ReceivePort receivingWithin(List<JoxPipe> pipes, Duration timeout) {
            SelectClause<?>[] clauses = receives(pipes).toArray(SelectClause<?>[]::new);
            SelectClause<?>[] atOnce = Stream.concat(receives(pipes), Stream.of(Select.defaultClause(Element.TIMEOUT)))
                    .toArray(SelectClause<?>[]::new);
            return () -> {
                Object ready = Select.<Object>select(atOnce);
                return (Element)
                        (ready != Element.TIMEOUT
                                ? ready
                                : Select.<Object>selectOrClosedWithin(timeout, Element.TIMEOUT, clauses));
            };
        }

        @Override
        public SendPort sending(List<JoxPipe> pipes) {
            return message -> {
                var clauses = new SelectClause<?>[pipes.size()];
                for (int branch = 0; branch < clauses.length; branch++) {
                    clauses[branch] = pipes.get(branch).channel.sendClause(message);
                }
                Select.<Object>select(clauses);
            };
        }

        private static Stream<SelectClause<Element>> receives(List<JoxPipe> pipes) {
            return pipes.stream().map(pipe -> pipe.channel.receiveClause());
        }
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
