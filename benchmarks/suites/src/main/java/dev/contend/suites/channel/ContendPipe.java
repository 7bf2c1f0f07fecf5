package dev.contend.suites.channel;

import dev.contend.channel.Branch;
import dev.contend.channel.Channel;
import dev.contend.channel.Select;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Our own channels. */
record ContendPipe(Channel<Element> channel) implements Pipe {
    static ContendPipe of(Capacity capacity) {
        return new ContendPipe(channel(capacity));
    }

    static <E> Channel<E> channel(Capacity capacity) {
        if (capacity.isBuffered()) {
            return Channel.buffered(capacity.elements());
        }
        return capacity.isUnbounded() ? Channel.unbounded() : Channel.rendezvous();
    }

    static ContendPipe oneToOne(Capacity capacity) {
        return new ContendPipe(Channel.oneToOne(capacity.elements()));
    }

    record Selects(boolean fair) implements Selector<ContendPipe> {
        @Override
        public ReceivePort receiving(List<ContendPipe> pipes) {
            return receives(pipes)::await;
        }

        @Override
        public ReceivePort receivingWithin(List<ContendPipe> pipes, Duration timeout) {
            Select<Element> select = receives(pipes);
            return () -> select.tryAwait(timeout, Element.TIMEOUT);
        }

        @Override
        public SendPort sending(List<ContendPipe> pipes) {
            return message -> {
                var branches = new ArrayList<Branch<Element>>(pipes.size());
                Supplier<Element> sent = () -> message;
                for (ContendPipe pipe : pipes) {
                    branches.add(pipe.channel.onSend(message, sent));
                }
                select(branches).await();
            };
        }

        private Select<Element> receives(List<ContendPipe> pipes) {
            return select(pipes.stream()
                    .map(pipe -> pipe.channel.onReceive(Function.<Element>identity()))
                    .toList());
        }

        private Select<Element> select(List<Branch<Element>> branches) {
            return fair ? Select.of(branches) : Select.byPriority(branches);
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
