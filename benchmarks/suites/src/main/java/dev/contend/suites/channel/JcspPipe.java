package dev.contend.suites.channel;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jcsp.lang.Alternative;
import org.jcsp.lang.Any2AnyChannel;
import org.jcsp.lang.Any2OneChannel;
import org.jcsp.lang.CSTimer;
import org.jcsp.lang.Channel;
import org.jcsp.lang.ChannelInput;
import org.jcsp.lang.ChannelOutput;
import org.jcsp.lang.Guard;
import org.jcsp.lang.One2AnyChannel;
import org.jcsp.lang.One2OneChannel;
import org.jcsp.util.Buffer;
import org.jcsp.util.ChannelDataStore;
import org.jcsp.util.InfiniteBuffer;

/** JCSP's channels, each in the form that locks only those ends that are shared. */
record JcspPipe(ChannelOutput<Element> output, ChannelInput<Element> input) implements Pipe {
    static JcspPipe of(Capacity capacity, SharedEnds ends) {
        boolean plain = capacity.isRendezvous();
        if (ends.manySenders() && ends.manyReceivers()) {
            Any2AnyChannel<Element> channel = plain ? Channel.any2any() : Channel.any2any(buffer(capacity));
            return new JcspPipe(channel.out(), channel.in());
        }
        if (ends.manySenders()) {
            Any2OneChannel<Element> channel = plain ? Channel.any2one() : Channel.any2one(buffer(capacity));
            return new JcspPipe(channel.out(), channel.in());
        }
        if (ends.manyReceivers()) {
            One2AnyChannel<Element> channel = plain ? Channel.one2any() : Channel.one2any(buffer(capacity));
            return new JcspPipe(channel.out(), channel.in());
        }
        One2OneChannel<Element> channel = plain ? Channel.one2one() : Channel.one2one(buffer(capacity));
        return new JcspPipe(channel.out(), channel.in());
    }

    private static ChannelDataStore<Element> buffer(Capacity capacity) {
        return capacity.isUnbounded() ? new InfiniteBuffer<>() : new Buffer<>(capacity.elements());
    }

    /** An input is a guard as long as it has one receiver. */
    record Selects(boolean fair) implements Selector<JcspPipe> {
        @Override
        public ReceivePort receiving(List<JcspPipe> pipes) {
            JcspPipe[] branches = pipes.toArray(JcspPipe[]::new);
            var alternative = new Alternative(guards(pipes).toArray(Guard[]::new));
            return () -> branches[choose(alternative)].receive();
        }

        @Override
        public ReceivePort receivingWithin(List<JcspPipe> pipes, Duration timeout) {
            JcspPipe[] branches = pipes.toArray(JcspPipe[]::new);
            var timer = new CSTimer();
            var alternative = new Alternative(
                    Stream.concat(guards(pipes), Stream.of(timer)).toArray(Guard[]::new));
            long millis = timeout.toMillis();
            return () -> {
                timer.setAlarm(timer.read() + millis);
                int chosen = choose(alternative);
                return chosen < branches.length ? branches[chosen].receive() : Element.TIMEOUT;
            };
        }

        @Override
        public SendPort sending(List<JcspPipe> pipes) {
            throw new UnsupportedOperationException("an output of these channels is no guard");
        }

        private int choose(Alternative alternative) {
            return fair ? alternative.fairSelect() : alternative.priSelect();
        }

        private static Stream<Guard> guards(List<JcspPipe> pipes) {
            return pipes.stream().map(pipe -> (Guard) pipe.input);
        }
    }

    @Override
    public void send(Element message) {
        output.write(message);
    }

    @Override
    public Element receive() {
        return input.read();
    }
}
