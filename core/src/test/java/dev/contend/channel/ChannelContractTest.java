package dev.contend.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.testing.Garbage;
import dev.contend.testing.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ChannelContractTest {
    static final String ALL = "dev.contend.channel.Kind#all";
    static final String BOUNDED = "dev.contend.channel.Kind#bounded";
    private static final Duration MOMENT = Duration.ofMillis(2);

    private static List<Integer> range(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void carriesEverythingInOrderUntilTheEnd(Kind kind, Threads threads) throws Exception {
        Channel<Integer> channel = kind.create();
        var sender = threads.run(() -> {
            try (channel) {
                channel.sendAll(range(1000));
            }
        });
        var receiver = threads.call(() -> {
            List<Integer> seen = new ArrayList<>();
            channel.forEach(seen::add);
            return seen;
        });
        assertThat(receiver.join()).isEqualTo(range(1000));
        sender.join();
        assertThat(channel.receiveOrNull()).isNull();
        assertThatThrownBy(() -> channel.iterator().next()).isInstanceOf(NoSuchElementException.class);
    }

    @ParameterizedTest
    @MethodSource(BOUNDED)
    void holdsExactlyItsCapacity(Kind kind, Threads threads) throws Exception {
        Channel<Integer> channel = kind.full();
        assertThat(channel.trySend(-1)).isFalse();
        var sender = threads.run(() -> channel.send(kind.capacity)).blocked();
        assertThat(channel.size()).isEqualTo(channel.capacity()).isEqualTo(kind.capacity);

        assertThat(channel.tryReceiveBatch(100)).isEqualTo(range(kind.capacity + 1));
        sender.join();
        assertThat(channel.size()).isZero();
        assertThat(channel.tryReceive()).isNull();
    }

    @ParameterizedTest
    @MethodSource("dev.contend.channel.Kind#all")
    void parkedReceiversAreServedInOrder(Kind kind, Threads threads) throws Exception {
        Channel<Integer> channel = kind.create();
        var receivers = range(4).stream()
                .map(_ -> threads.call(channel::receive).blocked())
                .toList();
        for (int i = 0; i < 4; i++) {
            assertThat(channel.trySend(i)).isTrue();
            if (!mayBeOvertaken(kind, threads)) {
                assertThat(channel.tryReceive()).isNull();
            }
            assertThat(receivers.get(i).join()).isEqualTo(i);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.contend.channel.Kind#bounded")
    void parkedSendersAreServedInOrder(Kind kind, Threads threads) throws Exception {
        Channel<Integer> channel = kind.full();
        var senders = range(4).stream()
                .map(i -> threads.run(() -> channel.send(kind.capacity + i)).blocked())
                .toList();
        assertThat(channel.receive()).isZero();
        if (!mayBeOvertaken(kind, threads)) {
            assertThat(channel.trySend(-1)).isFalse();
        }
        assertThat(channel.receiveBatch(100)).isEqualTo(range(kind.capacity + 4).subList(1, kind.capacity + 4));
        for (var sender : senders) {
            sender.join();
        }
    }

    /** {@link RousingTest} has the bound. */
    private static boolean mayBeOvertaken(Kind kind, Threads threads) {
        return kind.capacity > 0 && threads == Threads.PLATFORM;
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void aCancelledReceiveTakesNothingAndLeavesTheChannelUsable(Kind kind, Threads threads) throws Exception {
        Channel<Integer> channel = kind.create();
        long began = System.nanoTime();
        assertThat(threads.call(() -> channel.tryReceive(MOMENT)).join()).isNull();
        assertThat(System.nanoTime() - began).isGreaterThanOrEqualTo(MOMENT.toNanos());
        Garbage.interrupted(threads.call(channel::receive));

        // It parks again, rather than spinning for ever on what the interrupted receive left.
        var receiver = threads.call(channel::receive).blocked();
        channel.send(7);
        assertThat(receiver.join()).isEqualTo(7);
    }

    @ParameterizedTest
    @MethodSource(BOUNDED)
    void aCancelledSendSendsNothing(Kind kind, Threads threads) throws Exception {
        Channel<Integer> channel = kind.full();
        assertThat(threads.call(() -> channel.trySend(-1, MOMENT)).join()).isFalse();
        assertThat(channel.trySendBatch(List.of(-1), MOMENT)).isZero();
        Garbage.interrupted(threads.run(() -> channel.send(-2)));
        assertThat(channel.tryReceiveBatch(100, MOMENT)).isEqualTo(range(kind.capacity));
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void anInterruptRacingWithDeliveryLosesNeither(Kind kind, Threads threads) throws Exception {
        Channel<Integer> channel = kind.create();
        for (int i = 0; i < 20; i++) {
            var receiver = threads.call(() -> {
                        try {
                            return channel.receive();
                        } catch (InterruptedException e) {
                            return null;
                        }
                    })
                    .blocked();
            receiver.thread().interrupt();
            boolean sent = channel.trySend(i);
            Integer received = receiver.join();
            assertThat(receiver.thread().isInterrupted()).isEqualTo(received != null);
            assertThat(received != null ? received : channel.tryReceive()).isEqualTo(sent ? i : null);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptOnEntryThrowsAndHasNoEffect(Kind kind) {
        Channel<Integer> channel = kind.create();
        for (Threads.Body wait : List.<Threads.Body>of(
                () -> channel.send(1),
                () -> channel.trySend(1, Duration.ZERO),
                channel::receive,
                () -> channel.tryReceive(Duration.ZERO))) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(wait::run).isInstanceOf(InterruptedException.class);
            assertThat(Thread.interrupted()).isFalse();
        }
        Thread.currentThread().interrupt();
        assertThatThrownBy(channel.iterator()::hasNext).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(channel.size()).isZero();
    }

    @ParameterizedTest
    @MethodSource(BOUNDED)
    void closingKeepsWhatWasSentAndRefusesTheRest(Kind kind, Threads threads) throws Exception {
        Channel<Integer> channel = kind.full();
        var waiting = threads.run(() -> channel.send(-1)).blocked();
        channel.close();

        assertThat(channel.isClosed()).isTrue();
        assertThatThrownBy(waiting::join)
                .isInstanceOf(ChannelClosedException.class)
                .hasNoCause();
        assertThatThrownBy(() -> channel.trySend(-2)).hasMessage("The channel is closed");
        for (int i = 0; i < kind.capacity; i++) {
            assertThat(channel.receive()).isEqualTo(i);
        }
        assertThatThrownBy(channel::receive).isInstanceOf(ChannelClosedException.class);
        assertThatThrownBy(channel::tryReceive).isInstanceOf(ChannelClosedException.class);
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void theFirstErrorReachesEveryReceiver(Kind kind, Threads threads) throws Exception {
        Channel<Integer> channel = kind.create();
        var waiting = threads.call(channel::receiveOrNull).blocked();
        var error = new IOException("disk full");
        channel.close(error);
        channel.close();

        assertThatThrownBy(waiting::join)
                .isInstanceOf(ChannelClosedException.class)
                .cause()
                .isSameAs(error);
        assertThatThrownBy(channel.iterator()::hasNext).hasMessageContaining("disk full");
        assertThatThrownBy(() -> channel.send(1)).cause().isSameAs(error);
    }

    @Test
    void batchesTakeWhatNeedsNoWaitingAndAnErrorComesAfterThem() throws Exception {
        Channel<Integer> channel = Channel.buffered(4);
        assertThat(channel.sendBatch(List.of())).isZero();
        assertThat(channel.sendBatch(range(6))).isEqualTo(4);
        assertThat(channel.receiveBatch(3)).containsExactly(0, 1, 2);
        assertThat(channel.trySendBatch(Arrays.asList(4, 5, null))).isEqualTo(2);
        channel.close(new IOException());
        assertThat(channel.receiveBatch(10)).containsExactly(3, 4, 5);
        assertThatThrownBy(() -> channel.receiveBatch(10)).hasCauseInstanceOf(IOException.class);
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void extremeTimeoutsDoNotOverflow(Kind kind, Threads threads) throws Exception {
        Channel<Integer> channel = kind.create();
        assertThat(channel.tryReceive(Duration.ofSeconds(Long.MIN_VALUE))).isNull();
        for (Duration timeout : List.of(Duration.ofSeconds(Long.MAX_VALUE), Duration.ofNanos(Long.MAX_VALUE - 1))) {
            var receiver = threads.call(() -> channel.tryReceive(timeout)).blocked();
            channel.send(1);
            assertThat(receiver.join()).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource
    void nullIsRefusedBeforeAnythingIsSent(Kind kind) {
        Channel<Integer> channel = kind.create();
        assertThatNullPointerException()
                .isThrownBy(() -> channel.send(null))
                .withMessageContaining("cannot carry null");
        assertThatNullPointerException().isThrownBy(() -> channel.trySend(null));
        assertThatNullPointerException().isThrownBy(() -> channel.onSend(null, () -> 0));
        assertThatNullPointerException().isThrownBy(() -> channel.sendAll(Arrays.asList(1, null)));
        assertThatNullPointerException().isThrownBy(() -> channel.close(null));
        assertThat(channel.size()).isZero();
        assertThat(channel.isClosed()).isFalse();
    }

    @Test
    void impossibleSizesAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Channel.buffered(-1))
                .withMessageContaining("not -1");
        assertThatIllegalArgumentException().isThrownBy(() -> Channel.buffered(Integer.MAX_VALUE));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Channel.oneToOne(0))
                .withMessageContaining("from 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Channel.unbounded().receiveBatch(0));
        assertThat(Channel.buffered(0).toString()).isEqualTo("Channel[capacity 0, size 0]");
    }
}
