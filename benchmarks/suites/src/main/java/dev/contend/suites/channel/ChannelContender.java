package dev.contend.suites.channel;

import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.ThreadKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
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
    JCSP("JCSP's one2one, any2one, one2any or any2any", byEnds(JcspPipe::of)),
    KOTLIN("Kotlin's Channel, between coroutines", (size, _) -> new KotlinNetwork(size, false), Restriction.COROUTINES),
    JCTOOLS(
            "JCTools' Spsc, Mpsc, Spmc or MpmcArrayQueue, or their unbounded forms, polled",
            byEnds(JctoolsPipe::of),
            Restriction.JCTOOLS_SIZE,
            Restriction.POLLING),
    JCTOOLS_BLOCKING(
            "JCTools' MpscBlockingConsumerArrayQueue, whose senders poll",
            threads(JctoolsPipe::withBlockingReceiver),
            Restriction.ONE_RECEIVER,
            Restriction.POWER_OF_TWO,
            Restriction.POLLING),
    DISRUPTOR(
            "the Disruptor with BlockingWaitStrategy",
            byEnds(DisruptorPipe::blocking),
            Restriction.ONE_RECEIVER,
            Restriction.POWER_OF_TWO),
    DISRUPTOR_YIELD(
            "the Disruptor with YieldingWaitStrategy",
            byEnds(DisruptorPipe::yielding),
            Restriction.ONE_RECEIVER,
            Restriction.POWER_OF_TWO,
            Restriction.POLLING);

    /** Those that are a {@link BlockingQueue}, or have a view that is. */
    static final Set<ChannelContender> QUEUES = EnumSet.of(CHANNEL, SYNCHRONOUS, ARRAY, LINKED, TRANSFER);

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
        return byEnds((capacity, _) -> pipes.apply(capacity));
    }

    private static BiFunction<Capacity, ThreadKind, ChannelNetwork<?>> byEnds(
            BiFunction<Capacity, SharedEnds, Pipe> pipes) {
        return (capacity, kind) -> new ThreadNetwork<>(kind, ends -> pipes.apply(capacity, ends));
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

    /** For one of the {@link #QUEUES}. */
    <E> BlockingQueue<E> queue(Capacity capacity) {
        return switch (this) {
            case CHANNEL -> ContendPipe.<E>channel(capacity).asQueue();
            case SYNCHRONOUS -> new SynchronousQueue<>();
            case ARRAY -> new ArrayBlockingQueue<>(capacity.elements());
            case LINKED -> new LinkedBlockingQueue<>(capacity.elements());
            case TRANSFER -> new LinkedTransferQueue<>();
            default -> throw new IllegalStateException(label() + " is no BlockingQueue");
        };
    }

    /** Why it cannot run such a case, in words that follow its name. */
    Optional<String> objection(SharedEnds ends, Capacity capacity, ThreadKind kind) {
        return limits.stream()
                .filter(limit -> !limit.allows(ends, capacity, kind))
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
