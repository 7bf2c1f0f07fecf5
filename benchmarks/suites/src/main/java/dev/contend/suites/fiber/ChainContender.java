package dev.contend.suites.fiber;

import dev.contend.suites.channel.Chain;
import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.ThreadKind;
import java.util.function.Supplier;

/** A channel and what its workers run on, in both pairings, so that the scheduler's part can be told from the channel's. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum ChainContender implements Contender {
    CHANNEL_FIBER(
            "Channel.buffered(n) between fibers on their own carrier",
            () -> Chain.ofChannels(FiberTasks.onOwnCarrier())),
    CHANNEL_BATON(
            "Channel.buffered(n) between fibers that pass a baton", () -> Chain.ofChannels(FiberTasks.withBaton())),
    CHANNEL_VIRTUAL("Channel.buffered(n) between virtual threads", () -> Chain.ofChannels(ThreadKind.VIRTUAL)),
    ARRAY_FIBER(
            "ArrayBlockingQueue between fibers on their own carrier",
            () -> Chain.ofArrayQueues(FiberTasks.onOwnCarrier())),
    ARRAY_VIRTUAL("ArrayBlockingQueue between virtual threads", () -> Chain.ofArrayQueues(ThreadKind.VIRTUAL)),
    LINKED_FIBER(
            "LinkedBlockingQueue between fibers on their own carrier",
            () -> Chain.ofLinkedQueues(FiberTasks.onOwnCarrier())),
    LINKED_VIRTUAL("LinkedBlockingQueue between virtual threads", () -> Chain.ofLinkedQueues(ThreadKind.VIRTUAL)),
    KOTLIN_LOOP("Kotlin's Channel, in the event loop of one thread", Chain::ofKotlinOnOneThread),
    KOTLIN_POOL("Kotlin's Channel, on Dispatchers.Default", Chain::ofKotlinOnItsPool);

    private final String description;
    private final Supplier<Chain> factory;

    ChainContender(String description, Supplier<Chain> factory) {
        this.description = description;
        this.factory = factory;
    }

    @Override
    public String description() {
        return description;
    }

    Chain chain() {
        return factory.get();
    }
}
