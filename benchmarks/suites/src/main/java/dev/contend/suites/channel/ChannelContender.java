package dev.contend.suites.channel;

import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.ThreadKind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The channels of the suite. One more line here, and a channel is tested, measured and plotted. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum ChannelContender implements Contender {
    CHANNEL("Channel.rendezvous(), buffered(n) or unbounded()", threads(ContendPipe::of)),
    ONE_TO_ONE("Channel.oneToOne(n)", threads(ContendPipe::oneToOne), Restriction.UNSHARED, Restriction.BUFFERED),
    SYNCHRONOUS(
            "new SynchronousQueue<>()", threads(_ -> new QueuePipe(new SynchronousQueue<>())), Restriction.RENDEZVOUS),
    ARRAY(
            "new ArrayBlockingQueue<>(n)",
            threads(size -> new QueuePipe(new ArrayBlockingQueue<>(size.elements()))),
            Restriction.BUFFERED),
    LINKED(
            "new LinkedBlockingQueue<>(n), or unbounded",
            threads(size -> new QueuePipe(new LinkedBlockingQueue<>(size.elements()))),
            Restriction.NO_RENDEZVOUS),
    TRANSFER("new LinkedTransferQueue<>(), with transfer or put", threads(TransferPipe::of), Restriction.NOT_BUFFERED),
    JOX("Jox's Channel", threads(JoxPipe::of)),
    JCSP(
            "JCSP's one2one, any2one, one2any or any2any",
            (size, kind) -> new ThreadNetwork<>(kind, ends -> JcspPipe.of(size, ends))),
    KOTLIN("Kotlin's Channel, between coroutines", (size, _) -> new KotlinNetwork(size, false), Restriction.COROUTINES),
    JCTOOLS(
            "JCTools' SpscArrayQueue or SpscUnboundedArrayQueue, polled",
            threads(JctoolsPipe::of),
            Restriction.UNSHARED,
            Restriction.JCTOOLS_SIZE,
            Restriction.POLLING),
    DISRUPTOR(
            "the Disruptor with BlockingWaitStrategy",
            threads(DisruptorPipe::blocking),
            Restriction.UNSHARED,
            Restriction.POWER_OF_TWO),
    DISRUPTOR_YIELD(
            "the Disruptor with YieldingWaitStrategy",
            threads(DisruptorPipe::yielding),
            Restriction.UNSHARED,
            Restriction.POWER_OF_TWO,
            Restriction.POLLING);

    private final String description;
    private final BiFunction<Capacity, ThreadKind, ChannelNetwork<?>> networks;
    private final List<Restriction> limits;

    ChannelContender(
            String description, BiFunction<Capacity, ThreadKind, ChannelNetwork<?>> networks, Restriction... limits) {
        this.description = description;
        this.networks = networks;
        this.limits = List.of(limits);
    }

    private static BiFunction<Capacity, ThreadKind, ChannelNetwork<?>> threads(Function<Capacity, Pipe> pipes) {
        return (capacity, kind) -> new ThreadNetwork<>(kind, _ -> pipes.apply(capacity));
    }

    /** Empty for a user's class. */
    static Optional<ChannelContender> labelled(String impl) {
        return Contender.labelled(impl, values());
    }

    @Override
    public String description() {
        return description;
    }

    boolean isOurs() {
        return this == CHANNEL || this == ONE_TO_ONE;
    }

    ChannelNetwork<?> network(Capacity capacity, ThreadKind kind) {
        return networks.apply(capacity, kind);
    }

    /** Why it cannot run such a case, in words that follow its name. */
    Optional<String> objection(Topology shape, Capacity capacity, ThreadKind kind) {
        return limits.stream()
                .filter(limit -> !limit.allows(shape.sharesEnds(), capacity, kind))
                .map(limit -> limit.reason)
                .findFirst();
    }

    /** A {@link LinkedTransferQueue}, which is a rendezvous with {@code transfer} and unbounded with {@code put}. */
    private record TransferPipe(LinkedTransferQueue<Element> queue) implements Pipe {
        static Pipe of(Capacity capacity) {
            var queue = new LinkedTransferQueue<Element>();
            return capacity.isRendezvous() ? new TransferPipe(queue) : new QueuePipe(queue);
        }

        @Override
        public void send(Element message) throws InterruptedException {
            queue.transfer(message);
        }

        @Override
        public Element receive() throws InterruptedException {
            return queue.take();
        }
    }
}
