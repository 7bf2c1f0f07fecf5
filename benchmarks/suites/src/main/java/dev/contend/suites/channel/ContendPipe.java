package dev.contend.suites.channel;

import dev.contend.channel.Channel;
import dev.contend.channel.Select;
import java.util.List;
import java.util.function.Function;

/** Our own channels. */
record ContendPipe(Channel<Element> channel) implements Pipe {
    static ContendPipe of(Capacity capacity) {
        if (capacity.isBuffered()) {
            return new ContendPipe(Channel.buffered(capacity.elements()));
        }
        return new ContendPipe(capacity.isUnbounded() ? Channel.unbounded() : Channel.rendezvous());
    }

    static ContendPipe oneToOne(Capacity capacity) {
        return new ContendPipe(Channel.oneToOne(capacity.elements()));
    }

    static ReceivePort select(List<ContendPipe> pipes, boolean fair) {
        var branches = pipes.stream()
                .map(pipe -> pipe.channel.onReceive(Function.<Element>identity()))
                .toList();
        Select<Element> select = fair ? Select.of(branches) : Select.byPriority(branches);
        return select::await;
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
