package dev.contend.suites.channel;

import dev.contend.suites.crew.Contender;
import dev.contend.suites.crew.ThreadKind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The channels of the suite. One more line here, and a channel is tested, measured and plotted. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum ChannelContender implements Contender {
    CHANNEL("Channel.rendezvous(), buffered(n) or unbounded()", threads(ContendPipe::of)),
    ONE_TO_ONE("Channel.oneToOne(n)", threads(ContendPipe::oneToOne), Limit.UNSHARED, Limit.BUFFERED),
    SYNCHRONOUS("new SynchronousQueue<>()", threads(_ -> new QueuePipe(new SynchronousQueue<>())), Limit.RENDEZVOUS),
    ARRAY(
            "new ArrayBlockingQueue<>(n)",
            threads(size -> new QueuePipe(new ArrayBlockingQueue<>(size.elements()))),
            Limit.BUFFERED),
    LINKED(
            "new LinkedBlockingQueue<>(n), or unbounded",
            threads(size -> new QueuePipe(new LinkedBlockingQueue<>(size.elements()))),
            Limit.NO_RENDEZVOUS),
    TRANSFER("new LinkedTransferQueue<>(), with transfer or put", threads(TransferPipe::of), Limit.NOT_BUFFERED),
    JOX("Jox's Channel", threads(JoxPipe::of)),
    JCSP(
            "JCSP's one2one, any2one, one2any or any2any",
            (size, kind) -> new ThreadNetwork<>(kind, ends -> JcspPipe.of(size, ends))),
    KOTLIN("Kotlin's Channel, between coroutines", (size, _) -> new KotlinNetwork(size, false), Limit.COROUTINES),
    JCTOOLS(
            "JCTools' SpscArrayQueue or SpscUnboundedArrayQueue, polled",
            threads(JctoolsPipe::of),
            Limit.UNSHARED,
            Limit.JCTOOLS_SIZE,
            Limit.POLLING),
    DISRUPTOR(
            "the Disruptor with BlockingWaitStrategy",
            threads(DisruptorPipe::blocking),
            Limit.UNSHARED,
            Limit.POWER_OF_TWO),
    DISRUPTOR_YIELD(
            "the Disruptor with YieldingWaitStrategy",
            threads(DisruptorPipe::yielding),
            Limit.UNSHARED,
            Limit.POWER_OF_TWO,
            Limit.POLLING);

    private final String description;
    private final BiFunction<Capacity, ThreadKind, Network<?>> networks;
    private final List<Limit> limits;

    ChannelContender(String description, BiFunction<Capacity, ThreadKind, Network<?>> networks, Limit... limits) {
        this.description = description;
        this.networks = networks;
        this.limits = List.of(limits);
    }

    private static BiFunction<Capacity, ThreadKind, Network<?>> threads(Function<Capacity, Pipe> pipes) {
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

    Network<?> network(Capacity capacity, ThreadKind kind) {
        return networks.apply(capacity, kind);
    }

    /** Why it cannot run such a case, in words that follow its name. */
    Optional<String> objection(Shape shape, Capacity capacity, ThreadKind kind) {
        return limits.stream()
                .filter(limit -> !limit.allows(shape.sharesEnds(), capacity, kind))
                .map(limit -> limit.reason)
                .findFirst();
    }
}
