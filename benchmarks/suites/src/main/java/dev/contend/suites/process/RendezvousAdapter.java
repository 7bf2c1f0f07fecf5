package dev.contend.suites.process;

import dev.contend.channel.Channel;
import java.util.concurrent.SynchronousQueue;
import org.jcsp.lang.Any2OneChannel;
import org.jcsp.lang.One2OneChannel;

/** A rendezvous between two members. */
record RendezvousAdapter(Output output, Input input) {
    /** Ends a stream in band, since not every contender's channel can be closed. */
    static final long END = -1;

    interface Output {
        void send(Long value) throws InterruptedException;
    }

    interface Input {
        Long receive() throws InterruptedException;
    }

    static RendezvousAdapter ofChannel() {
        Channel<Long> channel = Channel.rendezvous();
        return new RendezvousAdapter(channel::send, channel::receive);
    }

    static RendezvousAdapter ofQueue() {
        var queue = new SynchronousQueue<Long>();
        return new RendezvousAdapter(queue::put, queue::take);
    }

    /** The usual queue serves the latest sender first, which can starve one for good. */
    static RendezvousAdapter ofSharedQueue() {
        var queue = new SynchronousQueue<Long>(true);
        return new RendezvousAdapter(queue::put, queue::take);
    }

    static RendezvousAdapter ofJcsp() {
        One2OneChannel<Long> channel = org.jcsp.lang.Channel.one2one();
        return new RendezvousAdapter(channel.out()::write, channel.in()::read);
    }

    static RendezvousAdapter ofSharedJcsp() {
        Any2OneChannel<Long> channel = org.jcsp.lang.Channel.any2one();
        return new RendezvousAdapter(channel.out()::write, channel.in()::read);
    }

    void send(long value) throws InterruptedException {
        output.send(value);
    }

    long receive() throws InterruptedException {
        return input.receive();
    }
}
